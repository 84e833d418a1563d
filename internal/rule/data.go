package rule

// Data is what is known of tables and columns.
type Data struct{}
