package api

type User struct {
	ID    int64  `gorm:"primaryKey"`
	Email string `json:"email"`
}

type Order struct {
	ID     int64   `gorm:"primaryKey"`
	UserID int64   `json:"user_id"`
	Total  float64 `json:"total"`
}
