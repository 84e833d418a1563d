package git

import (
	"context"
	"strconv"
	"strings"
)

// Change is one commit of a history.
type Change struct {
	Author, Subject string
	// Files holds the paths that it added, edited or removed, from the folder that was asked about.
	Files []string
}

// History returns at most limit commits that changed something below folder, newest first and without merges. The
// first commit, and the oldest of a shallow clone, are left out: they seem to add every file.
func History(ctx context.Context, folder string, limit int) ([]Change, error) {
	r := repository{folder: folder}
	commits, err := r.run(ctx, "rev-list", "--no-merges", "--max-count="+strconv.Itoa(limit), "HEAD", "--", ".")
	if err != nil || commits == "" {
		return nil, err
	}
	command := r.command(ctx, "diff-tree", "--stdin", "-r", "-z", "--name-only", "--no-renames", "--relative",
		"--format=%x00%aN%x00%s")
	command.Stdin = strings.NewReader(commits + "\n")
	out, err := output(ctx, command, "diff-tree")
	if err != nil {
		return nil, err
	}
	return parseHistory(out), nil
}

// parseHistory reads fields that each end in a zero byte. No path is empty, so an empty field starts a commit.
func parseHistory(out string) []Change {
	var changes []Change
	fields := strings.Split(strings.TrimSuffix(out, "\x00"), "\x00")
	for i := 0; i+2 < len(fields); {
		change := Change{Author: fields[i+1], Subject: fields[i+2]}
		for i += 3; i < len(fields) && fields[i] != ""; i++ {
			change.Files = append(change.Files, strings.TrimPrefix(fields[i], "\n"))
		}
		changes = append(changes, change)
	}
	return changes
}
