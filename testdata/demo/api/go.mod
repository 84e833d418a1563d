module example.com/shop/api

go 1.24

require (
	github.com/redis/go-redis/v9 v9.7.0
	gorm.io/gorm v1.25.12
)
