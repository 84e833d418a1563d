package recon

import (
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/resource"
	"github.com/shadowscan/shadowscan/internal/scout/page"
	"github.com/shadowscan/shadowscan/internal/scout/survey"
)

// Folder is one folder of the tree.
type Folder struct {
	Path string `json:"path"`
	// Files counts the files at any depth below it, and Source those of them that are the application's code.
	Files  int `json:"files"`
	Source int `json:"source"`
}

// folders returns the folders down to a depth, each before those in it.
func folders(paths, code []string, depth int) []Folder {
	byPath := map[string]*Folder{}
	count := func(file string, add func(*Folder)) {
		for end, level := 0, 0; level < depth; level++ {
			slash := strings.IndexByte(file[end:], '/')
			if slash < 0 {
				return
			}
			dir := file[:end+slash]
			if byPath[dir] == nil {
				byPath[dir] = &Folder{Path: dir}
			}
			add(byPath[dir])
			end += slash + 1
		}
	}
	for _, file := range paths {
		count(file, func(f *Folder) { f.Files++ })
	}
	for _, file := range code {
		count(file, func(f *Folder) { f.Source++ })
	}
	tree := make([]Folder, 0, len(byPath))
	for _, folder := range byPath {
		tree = append(tree, *folder)
	}
	slices.SortFunc(tree, func(a, b Folder) int {
		return slices.Compare(strings.Split(a.Path, "/"), strings.Split(b.Path, "/"))
	})
	return tree
}

// whereabouts says where most of some files are: in one folder, else in two, else by the fullest of many.
func whereabouts(files []string) string {
	dir, held := commonFolder(files)
	inner := subfolders(files, dir)
	// "In src/" says nothing where all the code is.
	isVague := strings.Count(dir, "/") < 2 && len(inner) > 1 && !slices.Contains(tellingFolders, dir)
	switch {
	case isVague && len(inner[0].Items)+len(inner[1].Items) == len(files):
		return "in " + page.Code(wholeFolder(inner[0].Items)) + " and " + page.Code(wholeFolder(inner[1].Items))
	case isVague && isMost(len(inner[0].Items)+len(inner[1].Items), len(files)):
		return "mostly in " + page.Code(wholeFolder(inner[0].Items)) + " and " + page.Code(wholeFolder(inner[1].Items))
	case isVague || dir == "":
		homes := survey.GroupBy(files, func(file string) string { return path.Dir(file) + "/" })
		if len(homes) <= 2 {
			return "in " + page.List(page.Codes(survey.Keys(homes)), 2)
		}
		return "in " + page.Count(len(homes), "folder") + " such as " + page.Code(homes[0].Key)
	case held < len(files):
		return "mostly in " + page.Code(dir)
	}
	return "in " + page.Code(dir)
}

var tellingFolders = []string{"test/", "tests/", "spec/", "e2e/", "templates/", "views/"}

func isMost(part, whole int) bool { return part*10 >= whole*7 }

// commonFolder returns the deepest folder that holds most of some files, with its final "/", and how many it holds.
func commonFolder(files []string) (dir string, held int) {
	for {
		groups := subfolders(files, dir)
		if len(groups) == 0 || !isMost(len(groups[0].Items), len(files)) {
			return dir, held
		}
		dir, held = dir+groups[0].Key+"/", len(groups[0].Items)
	}
}

// wholeFolder returns the deepest folder that holds all of some files.
func wholeFolder(files []string) (dir string) {
	for {
		groups := subfolders(files, dir)
		if len(groups) != 1 || len(groups[0].Items) < len(files) {
			return dir
		}
		dir += groups[0].Key + "/"
	}
}

func subfolders(files []string, dir string) []survey.Group[string] {
	return survey.GroupBy(files, func(file string) string {
		rest, inside := strings.CutPrefix(file, dir)
		if next, _, deeper := strings.Cut(rest, "/"); inside && deeper {
			return next
		}
		return ""
	})
}

// whereaboutsOf is whereabouts for sites, by file: a file with many counts for more.
func whereaboutsOf(files []survey.Group[resource.Site]) string {
	var homes []string
	for _, file := range files {
		homes = append(homes, slices.Repeat([]string{file.Key}, len(file.Items))...)
	}
	switch {
	case len(files) > 1 && isMost(len(files[0].Items), len(homes)):
		return "mostly in " + page.Code(files[0].Key)
	case len(files) <= 3:
		return "in " + page.List(page.Codes(survey.Keys(files)), 3)
	}
	return whereabouts(homes)
}
