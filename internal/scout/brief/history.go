package brief

import (
	"math"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/git"
	"github.com/shadowscan/shadowscan/vector"
)

const (
	// Commits is how far back a brief looks.
	Commits = 1000
	// A commit of more files than maxChanged is a sweep, and ties none of them.
	maxChanged = 30
	// maxLikeCommits is how many of the commits that read like a task count.
	maxLikeCommits = 20
	// A commit counts half once halfLife others have followed it.
	halfLife = 150
)

// history is what changed together. It is empty without git.
type history struct {
	changes  []git.Change
	subjects *vector.Index
	// of holds the positions of the changes of each path. The latest change is the first.
	of map[string][]int
}

func newHistory(changes []git.Change) history {
	h := history{of: map[string][]int{}}
	var subjects []vector.Document
	for _, change := range changes {
		if len(change.Files) > maxChanged {
			continue
		}
		for _, file := range change.Files {
			h.of[file] = append(h.of[file], len(h.changes))
		}
		h.changes, subjects = append(h.changes, change), append(subjects, vector.Document{Text: change.Subject})
	}
	h.subjects = vector.New(subjects)
	return h
}

// activity counts the commits that changed a path, the latest for most: work goes on where it was last.
func (h history) activity(path string) (sum float64) {
	for _, age := range h.of[path] {
		sum += math.Exp2(-float64(age) / halfLife)
	}
	return sum
}

// programAt returns the file at a path, if a search may find it.
func (s *search) programAt(path string) *fact.File {
	if file := s.FileAt(path); file != nil && !file.Test && isProgram(file) {
		return file
	}
	return nil
}

// bySubjects adds the files of the commits that read like the task.
func (s *search) bySubjects() error {
	hits, err := s.history.subjects.Search(withoutFiller(s.heading), maxLikeCommits)
	for _, hit := range hits {
		paths, strength := s.history.changes[hit.Document].Files, hit.Score/hits[0].Score
		for _, path := range paths {
			if file := s.programAt(path); file != nil {
				s.candidate(file).add(changedForLike, strength*strength*share(len(paths)))
			}
		}
	}
	return err
}

// companions returns how likely each other file is to change when a file does.
func (s *search) companions(file *fact.File) map[*fact.File]float64 {
	// Two commits that did not happen keep one that did from proving a habit.
	const doubt = 2
	own, likelihood := s.history.of[file.Path], map[*fact.File]float64{}
	for _, i := range own {
		for _, path := range s.history.changes[i].Files {
			if other := s.programAt(path); other != nil && other != file {
				likelihood[other] += 1 / float64(len(own)+doubt)
			}
		}
	}
	return likelihood
}
