package library

// Route says that a call registers, groups or mounts routes.
type Route struct{}
