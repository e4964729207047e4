"""What all methods share: their contract, common maths, and how they are scored and refitted."""
