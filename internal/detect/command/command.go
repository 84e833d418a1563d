// Package command finds the command lines of a repository: in shell scripts, Dockerfiles, Makefiles, and the data files
// that run things, such as compose files, workflows and package scripts. Files, symbols and queues are named in them.
package command

import (
	"path"
	"slices"
	"strings"

	"github.com/shadowscan/shadowscan/internal/detect"
	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/pass"
	"github.com/shadowscan/shadowscan/internal/resolve"
	"github.com/shadowscan/shadowscan/internal/text/lex"
)

// Command is one program with its arguments. A script that is passed to a shell is read as if it stood there itself.
type Command struct {
	// Words starts with the program. A redirection's ">" is a word of its own.
	Words []Word
	// Folders holds those that the command is known to be run in, by a setting or an earlier cd, innermost first.
	Folders []string
}

// Word is an argument without its quotes. A variable in it stands as "{}".
type Word struct {
	Text string
	At   fact.Place
}

// Program returns the name of the program, without its folder.
func (c Command) Program() string { return path.Base(c.Words[0].Text) }

// From returns the words after the first that names one of some programs, which a runner may stand in front of.
func (c Command) From(programs string) (rest []Word, found bool) {
	i := slices.IndexFunc(c.Words, func(w Word) bool { return lex.Among(path.Base(w.Text), programs) })
	if i < 0 {
		return nil, false
	}
	return c.Words[i+1:], true
}

// Option returns the values that some words give to an option, as "-q a" or "--queue=a".
func Option(words []Word, names string) (values []Word) {
	for i, word := range words {
		name, value, isJoined := strings.Cut(word.Text, "=")
		switch {
		case !lex.Among(name, names):
		case isJoined:
			values = append(values, Word{value, word.At.Plus(len(name) + 1)})
		case i+1 < len(words):
			values = append(values, words[i+1])
		}
	}
	return values
}

// Split cuts a word at a separator.
func (w Word) Split(separator string) (parts []Word) {
	at := w.At
	for text := range strings.SplitSeq(w.Text, separator) {
		parts, at = append(parts, Word{text, at}), at.Plus(len(text)+len(separator))
	}
	return parts
}

// All returns the commands of every file, in the files' order.
func All(scan *detect.Scan) []Command {
	read := func(_ *resolve.Evaluator, file *fact.File) []Command { return In(file) }
	return slices.Concat(resolve.EachFile(scan.Program, pass.New("commands"), read)...)
}

// In returns the commands of one file.
func In(file *fact.File) []Command {
	var s splitter
	switch language := file.Language; {
	case file.Generated:
	case language.Traits().Commands:
		s.script(file)
	case language == fact.Dockerfile || language == fact.Makefile:
		for call := range file.Root().Kids(fact.Body) {
			if lex.Among(call.CallName(), "RUN CMD ENTRYPOINT HEALTHCHECK") {
				s.folders = nil
				s.line(call.Arg(0))
			}
		}
	case IsData(file):
		s.data(file)
	}
	return s.commands
}

// IsData tells a file of keys and values that is no fixture.
func IsData(file *fact.File) bool {
	top := file.Root().Kid(fact.Body).Kind()
	isOther := file.Language.IsCode() || file.Language == fact.Translations || file.Language == fact.Template
	return (top == fact.Map || top == fact.List) && !isOther && !file.Generated && !file.Test
}

func (s *splitter) script(file *fact.File) {
	for call := range file.Root().Below(fact.Call) {
		if program := call.Kid(fact.Callee); program.Kind() == fact.Name {
			s.write(program.Name(), program.At())
		} else {
			s.word(program)
		}
		for arg := range call.Kids(fact.Arg) {
			s.endWord()
			if operator := arg.Kid(fact.Key).Name(); arg.Kind() != fact.Pair {
				s.word(arg)
			} else if lex.Among(operator, "< > >>") {
				s.write(operator[:1], arg.At())
				s.endWord()
				s.word(arg.Kid(fact.Value))
			}
		}
		s.endCommand()
	}
}

const (
	// An argvKey holds one command, also as a list. A scriptKey holds a script, or a list or map of them.
	argvKeys   = "command entrypoint args cmd startCommand buildCommand release_command"
	scriptKeys = `run script scripts commands cmds before_script after_script entry processes postCreateCommand
		postStartCommand seed`
)

func (s *splitter) data(file *fact.File) {
	for pair := range file.Root().Below(fact.Pair) {
		// An INI file's keys start with their section.
		key, value := strings.TrimPrefix(path.Ext("."+pair.Kid(fact.Key).Name()), "."), pair.Kid(fact.Value)
		switch {
		case key == "args" && pair.Parent().Entry("command").Kind() == fact.List:
		case lex.Among(key, argvKeys) && value.Kind() == fact.List:
			s.folders = WorkingFolders(pair)
			s.argv(value)
			if key == "command" {
				s.argv(pair.Parent().Entry("args"))
			}
			s.endCommand()
		case lex.Among(key, argvKeys) && value.Kind() != fact.Map, lex.Among(key, scriptKeys):
			s.scripts(value, WorkingFolders(pair))
		}
	}
}

func (s *splitter) argv(list fact.Node) {
	for item := range list.Kids(fact.Item) {
		s.text(item)
		s.endWord()
	}
}

func (s *splitter) scripts(value fact.Node, folders []string) {
	s.folders = folders
	if value.Kind() != fact.List && value.Kind() != fact.Map {
		s.line(value)
		return
	}
	for item := range value.Kids(fact.Item) {
		switch {
		case item.Kind() != fact.Pair:
			s.line(item)
		case value.Parent().Kid(fact.Key).Name() != "run":
			// Each named script starts afresh. The map under a workflow's "run" holds options.
			s.scripts(item.Kid(fact.Value), folders)
		}
	}
}

// WorkingFolders returns the folder that the nearest setting around a node of a data file says to run in, if any.
func WorkingFolders(n fact.Node) []string {
	for holder := n.Enclosing(fact.Map); holder.OK(); holder = holder.Enclosing(fact.Map) {
		for _, options := range []fact.Node{holder, holder.Entry("defaults").Entry("run")} {
			for _, key := range []string{"working-directory", "working_directory", "workingDirectory", "dir", "cwd"} {
				if folder, ok := options.Entry(key).Constant(); ok {
					return []string{WithHoles(folder)}
				}
			}
		}
	}
	return nil
}
