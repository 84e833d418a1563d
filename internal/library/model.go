package library

// Model says what a call of an ORM or query builder does.
type Model struct{}
