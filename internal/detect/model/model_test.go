package model

import "testing"

func TestPlainName(t *testing.T) {
	for text, want := range map[string]string{
		"-printed_on": "printed_on", "u.name DESC": "u.name", "name as n": "name", "options->size": "options",
		"lower(name)": "", "a = ?": "", "a, b": "", "42": "", "TRUE": "",
	} {
		if got, _, _ := plainName(text); got != want {
			t.Errorf("plainName(%q) = %q, want %q", text, got, want)
		}
	}
}
