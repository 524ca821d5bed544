"""One reader for each family of formats. Each gives a Listing of what its file says."""
