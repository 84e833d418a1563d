package near_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/shadowscan/shadowscan/internal/text/near"
)

func TestName(t *testing.T) {
	candidates := []string{"id", "email", "created_at", "user_name", "größe"}
	for name, want := range map[string]string{
		"emial":                    "email",
		"EMAIL":                    "email",
		"created":                  "created_at",
		"username":                 "user_name",
		"grösse":                   "größe",
		"email":                    "",
		"password":                 "",
		"":                         "",
		strings.Repeat("x", 1<<20): "",
	} {
		if got := near.Name(name, candidates); got != want {
			t.Errorf("Name(%.20q) = %q, want %q", name, got, want)
		}
	}
}

func TestNamesAreOrderedAndDistinct(t *testing.T) {
	got := near.Names("user", []string{"users_archive", "uses", "users", "users", "orders"}, 3)
	if want := []string{"users", "uses", "users_archive"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
