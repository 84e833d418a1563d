package schema

import (
	"path"
	"slices"
	"strings"
)

// isRollback tells whether a file undoes a migration. Paths are in lower case.
func isRollback(file string, paths map[string]bool) bool {
	folder, name := path.Split(file)
	stem := strings.TrimSuffix(name, ".sql")
	words := []string{"down", "undo", "rollback", "rollbacks", "revert", "downgrade", "downgrades"}
	isWord := func(part string) bool { return slices.Contains(words, part) }
	if slices.ContainsFunc(slices.Concat(strings.Split(stem, "."), strings.Split(folder, "/")), isWord) {
		return true
	}
	if name[0] == 'u' && digits(name[1:]) > 0 && strings.Contains(name, "__") {
		return true
	}
	// 002_scale_down.sql is a rollback only beside the file that it undoes.
	cut := strings.LastIndexAny(stem, "_-")
	if cut < 0 || !isWord(stem[cut+1:]) {
		return false
	}
	start := folder + stem[:cut+1]
	return paths[folder+stem[:cut]+".sql"] || paths[start+"up.sql"] || paths[start+"upgrade.sql"]
}

// withoutRollback blanks the rollback sections of a file, and keeps each offset.
func withoutRollback(source string) string {
	var blanked []byte
	at, down, seenUp := 0, false, false
	for line := range strings.Lines(source) {
		switch marker(line) {
		case "+goose down", "+migrate down", "migrate:down", "create above / drop below", "//@undo",
			"!downs", "down migration":
			down = true
		case "down":
			down = down || seenUp
		case "+goose up", "+migrate up", "migrate:up", "!ups", "up migration", "up":
			down, seenUp = false, true
		}
		if down {
			if blanked == nil {
				blanked = []byte(source)
			}
			copy(blanked[at:], strings.Repeat(" ", len(line)))
		}
		at += len(line)
	}
	if blanked == nil {
		return source
	}
	return string(blanked)
}

// marker returns the words of a short comment line, without the options that follow a marker.
func marker(line string) string {
	line = strings.TrimSpace(line)
	if len(line) > 80 || !strings.HasPrefix(line, "--") && !strings.HasPrefix(line, "#") {
		return ""
	}
	words := strings.Fields(strings.ToLower(strings.Trim(line, "-# ")))
	switch {
	case len(words) > 0 && strings.HasPrefix(words[0], "migrate:"):
		words = words[:1]
	case len(words) > 2 && words[0] == "+migrate":
		words = words[:2]
	}
	return strings.Join(words, " ")
}
