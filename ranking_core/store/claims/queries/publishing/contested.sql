select {leading}::text from {claims}
group by {leading}
having min(source) <> max(source)
