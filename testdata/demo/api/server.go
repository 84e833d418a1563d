package api

import (
	"encoding/json"
	"net/http"

	"github.com/redis/go-redis/v9"
	"gorm.io/gorm"
)

type Server struct {
	db    *gorm.DB
	redis *redis.Client
}

func (s *Server) Routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /api/users/{id}", s.showUser)
	mux.HandleFunc("POST /api/orders", s.createOrder)
	return mux
}

func (s *Server) showUser(w http.ResponseWriter, r *http.Request) {
	var user User
	s.db.First(&user, "id = ?", r.PathValue("id"))
	json.NewEncoder(w).Encode(user)
}

func (s *Server) createOrder(w http.ResponseWriter, r *http.Request) {
	var order Order
	json.NewDecoder(r.Body).Decode(&order)
	s.db.Create(&order)
	message, _ := json.Marshal(order)
	s.redis.LPush(r.Context(), "orders.created", message)
	s.redis.Del(r.Context(), "revenue:today")
}
