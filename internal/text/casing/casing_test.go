package casing

import "testing"

func TestLike(t *testing.T) {
	for _, c := range [][3]string{
		{"snake_case", "HTTPServerID2", "http_server_id2"},
		{"camelCase", "lift_name", "liftName"},
		{"PascalCase", "lift_name", "LiftName"},
		{"kebab-case", "opensAt", "opens-at"},
		{"SCREAMING_SNAKE_CASE", "opensAt", "OPENS_AT"},
		{"SCREAMING-KEBAB-CASE", "opens_at", "OPENS-AT"},
		{"lowercase", "Opens_At", "opens_at"},
		{"camelCase", "__", ""},
	} {
		if got := Like(c[0], c[1]); got != c[2] {
			t.Errorf("Like(%q, %q) = %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

func TestSnake(t *testing.T) {
	for name, want := range map[string]string{
		"UserID": "user_id", "HTTPLog": "http_log", "GroupIDs": "group_ids", "_rev": "_rev", "Opens_At": "opens_at",
	} {
		if got := Snake(name); got != want {
			t.Errorf("Snake(%q) = %q, want %q", name, got, want)
		}
	}
}
