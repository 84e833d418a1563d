package library

// Setting says what Names cannot about a library of settings.
type Setting struct{}
