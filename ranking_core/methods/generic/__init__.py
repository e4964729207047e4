"""Methods that need only scores, and so serve every league."""
