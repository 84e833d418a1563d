package report

// Service is a program of the repository, or one that is deployed beside it, such as a database.
type Service struct {
	// Name is unique in a report.
	Name string `json:"name"`
	// Folder holds its code: "." for the root, and empty if the repository has none. Under link it starts with the
	// name of the repository.
	Folder string `json:"folder,omitempty"`
	// File and Line say where it is deployed, if it is.
	File  string        `json:"file,omitempty"`
	Line  int           `json:"line,omitempty"`
	Calls []ServiceCall `json:"calls,omitempty"`
}

// ServiceCall is all the ways in which a service reaches another by one protocol.
type ServiceCall struct {
	// To is the name of the other service.
	To string `json:"to"`
	// By is "http", "grpc", "graphql" or "queue", or "address" where only a variable or a connection names the host.
	By string `json:"by"`
	// Via holds the ids of the routes, methods, queues and variables that make the tie.
	Via []string `json:"via"`
	// File and Line are those of the first.
	File string `json:"file"`
	Line int    `json:"line"`
}
