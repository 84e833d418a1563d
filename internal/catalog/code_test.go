package catalog

// readByCode lists, by folder and subject, the libraries that Go code reads without a row, for the manual's tables.
var readByCode = map[string]map[string][]string{
	"csharp": {
		"migrations": {"EF Core", "FluentMigrator"},
	},
	"go": {
		"migrations": {"goose, gormigrate and sql-migrate", "xorm"},
		"models":     {"sqlc", "sqlx (Go)"},
	},
	"java": {
		"models":     {"jOOQ", "MongoDB"},
		"migrations": {"Liquibase"},
	},
	"javascript": {
		"routes": {
			"Angular", "Astro", "Next.js", "Nuxt", "React Router", "Remix", "SvelteKit", "TanStack Router",
			"Vue Router",
		},
		"messages":   {"i18next", "next-intl", "vue-i18n"},
		"migrations": {"Knex", "Kysely", "Prisma", "Sequelize", "TypeORM"},
	},
	"other": {
		"routes": {"OpenAPI", "Protocol Buffers"},
	},
	"php": {
		"migrations": {"CodeIgniter", "Doctrine", "Laravel", "Phinx"},
		"models":     {"MongoDB"},
	},
	"python": {
		"migrations": {"Aerich", "Alembic", "Django", "peewee"},
		"models":     {"Supabase"},
		"env":        {"pydantic-settings"},
		"routes":     {"Tornado"},
	},
	"ruby": {
		"routes":     {"Grape", "Rails", "Sinatra"},
		"migrations": {"Rails", "Sequel"},
	},
	"rust": {
		"migrations": {"SeaORM"},
	},
	"shell": {
		"env": {"Variables"},
	},
}
