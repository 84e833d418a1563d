package library

// SQL says that a call takes SQL.
type SQL struct {
	Argument `yaml:",inline"`
}
