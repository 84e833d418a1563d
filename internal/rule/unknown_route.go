package rule

// unknownRoutes is the part of unknown-reference that is about routes.
func unknownRoutes(*Input) []Finding { return nil }
