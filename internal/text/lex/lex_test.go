package lex

import "testing"

func TestWordBytes(t *testing.T) {
	for c, want := range map[byte][2]bool{
		'a': {true, true}, 'Z': {true, true}, '_': {true, true}, '7': {true, true}, 0xE2: {true, false},
		'@': {}, '[': {}, '`': {}, '{': {}, '-': {},
	} {
		if got := [2]bool{IsWordByte(c), IsASCIIWordByte(c)}; got != want {
			t.Errorf("%q gives %v, want %v", c, got, want)
		}
	}
}

func TestContainsAnyTakesShortAndLongTexts(t *testing.T) {
	for text, want := range map[string]bool{
		"apitoken": true, "taken": false, "": false, "the rest of this sentence is about a token": true,
		"the rest of this sentence is about nothing": false,
	} {
		if got := ContainsAny(text, "secret", "token"); got != want {
			t.Errorf("%q gives %v, want %v", text, got, want)
		}
	}
}

func TestAmongTakesWholeWords(t *testing.T) {
	if !Among("drop", "add\n\tdrop") || Among("drop", "add dropColumn") || Among("", "add drop") {
		t.Error("Among must match whole words only")
	}
}

func TestMigrationPaths(t *testing.T) {
	for path, want := range map[string][2]bool{
		"db/migrate/1_a.rb": {true, true}, "Data/Migrations/A.cs": {true, true}, "alembic/versions/a.py": {true, true},
		"billing/upgrade.py": {false, true}, "app/users.py": {},
	} {
		if got := [2]bool{IsMigrationPath(path), MayBeMigrationPath(path)}; got != want {
			t.Errorf("%s gives %v, want %v", path, got, want)
		}
	}
}
