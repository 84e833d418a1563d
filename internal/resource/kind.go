package resource

// Kind is a kind of resource. The catalogue describes the built-in ones, and a team's settings may add more.
type Kind string

// The kinds that Go code has to name. A kind that rows alone describe needs no constant.
const (
	Table   Kind = "table"
	Column  Kind = "column"
	Env     Kind = "env"
	Config  Kind = "config"
	Key     Kind = "key"
	Route   Kind = "route"
	Service Kind = "service"
	File    Kind = "file"
	Queue   Kind = "queue"
	Cache   Kind = "cache"
	Message Kind = "message"
	RPC     Kind = "rpc"
	GraphQL Kind = "graphql"
	Metric  Kind = "metric"
)

// Covers tells whether an id is of this kind. Tables cover their columns.
func (k Kind) Covers(id string) bool {
	kind, _ := Split(TableOf(id))
	return kind == k
}

// IsData tells the kinds of a database's schema.
func (k Kind) IsData() bool { return k == Table || k == Column }

// ID returns the id of a resource of this kind.
func (k Kind) ID(name string) string { return string(k) + ":" + name }
