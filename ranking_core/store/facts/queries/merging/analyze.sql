analyze staged ({key})
