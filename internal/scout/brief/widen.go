package brief

import (
	"math"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
	"github.com/shadowscan/shadowscan/internal/text/common"
)

// The search is saturated after staleSteps steps in a row in which less than minNew of what is found is new.
const (
	staleSteps = 3
	minNew     = 0.3
	maxSteps   = 30
	// seeds is how many of the search's hits count as found before the first step.
	seeds = 10
	// perStep is how many of a file's neighbours a step finds.
	perStep = 8
)

// Widening tells how far the search went along the graph and the contracts.
type Widening struct {
	Steps int `json:"steps"`
	Files int `json:"files"`
	// Saturated is set when it stopped because it found little that was new, and not at its limit of steps.
	Saturated bool `json:"saturated"`
}

// widen takes the best file that is not yet visited and finds its closest neighbours, until that brings little new.
func (s *search) widen() Widening {
	found, visited := map[*fact.File]float64{}, map[*fact.File]bool{}
	ranked, leaders := s.ranked(), s.leaders()
	for _, c := range survey.First(ranked, seeds) {
		found[c.file] = c.score()
	}
	support := map[*fact.File]float64{}
	steps, stale := 0, 0
	for ; stale < staleSteps && steps < min(maxSteps, len(found)); steps++ {
		from := survey.Where(survey.Ranked(found), func(file *fact.File) bool { return !visited[file] })[0]
		visited[from] = true
		closeness, fresh := s.neighbours(from), 0
		near := survey.First(survey.Ranked(closeness), perStep)
		for _, file := range near {
			c := s.candidate(file)
			if _, known := found[file]; !known {
				found[file], c.via = c.score(), from
				fresh++
			}
			// A file vouches for its neighbours as far as it is likely itself.
			support[file] += math.Exp((found[from] - ranked[0].score()) / 2)
		}
		if stale++; len(near) > 0 && float64(fresh) >= minNew*float64(len(near)) {
			stale = 0
		}
	}
	for file, value := range support {
		s.candidates[file].signals[isLinked] = math.Log1p(value)
	}
	s.spread(sharesNames, leaders, s.identifiers.like)
	s.spread(usedByLeader, leaders, s.used)
	s.spread(closeToLeader, leaders, s.closestTo(leaders))
	s.spread(changedWith, leaders, s.companions)
	return Widening{steps, len(found), steps < maxSteps}
}

// neighbours returns the files that a file refers to, is referred to by or shares a contract with, by how close they
// are: closer if they match the task too, and less so if everything else is linked to them as well.
func (s *search) neighbours(file *fact.File) map[*fact.File]float64 {
	links := map[*fact.File]int{}
	for _, counts := range []map[*fact.File]int{s.Uses(file), s.Users(file)} {
		for other, count := range counts {
			links[other] += count
		}
	}
	own := s.resourcesIn(file)
	for _, c := range s.Report.Contracts {
		if own[c.Resource] && len(c.Files) <= perStep && !common.IsName(c.Resource) {
			for _, other := range c.Files {
				links[s.FileAt(other)] += 2
			}
		}
	}
	closeness := map[*fact.File]float64{}
	for other, count := range links {
		if other == nil || other == file || other.Test {
			continue
		}
		matches := 0.1
		if c := s.candidates[other]; c != nil {
			matches += c.signals[eachWord]
		}
		degree := len(s.Users(other)) + len(s.Uses(other))
		closeness[other] = matches * math.Log1p(float64(count)) / math.Log(float64(2+degree))
	}
	return closeness
}

// used returns how much a file leans on each other one. What everything uses counts for little.
func (s *search) used(file *fact.File) map[*fact.File]float64 {
	ties := map[*fact.File]float64{}
	for other, count := range s.Uses(file) {
		if !other.Test {
			ties[other] = math.Log1p(float64(count)) * share(len(s.Users(other))+1) / 2
		}
	}
	return ties
}

func (s *search) resourcesIn(file *fact.File) map[string]bool {
	ids := map[string]bool{}
	for _, site := range s.SitesIn(file) {
		ids[site.Resource()] = true
	}
	return ids
}
