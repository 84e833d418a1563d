package manifest

import (
	"cmp"
	"strings"
)

// Gemfiles and Gradle builds are programs. Nearly all name one dependency a line, which is what is read here.

// quoted returns the strings on a line.
func quoted(line string) []string {
	var all []string
	for i, part := range strings.Split(strings.ReplaceAll(line, "'", `"`), `"`) {
		if i%2 == 1 {
			all = append(all, part)
		}
	}
	return all
}

func readGems(m *Manifest, t text) {
	inDevGroup := false
	for i, line := range strings.Split(t.content, "\n") {
		line, _, _ = strings.Cut(strings.TrimSpace(line), " #")
		word, args := leadingName(line), quoted(line)
		hasGroup := func(name string) bool { return strings.Contains(line, ":"+name) }
		forDev := (hasGroup("development") || hasGroup("test")) && !hasGroup("production")
		switch {
		case word == "group" || word == "end":
			inDevGroup = forDev
		case len(args) == 0:
		case word == "ruby" && !strings.Contains(line, "file"):
			m.Runtime = Dependency{Name: "ruby", Version: args[0], Line: i + 1}
		case word == "gem" || strings.HasSuffix(word, "_dependency"):
			d := Dependency{Name: args[0], Line: i + 1, Local: strings.Contains(line, "path:")}
			d.Dev = inDevGroup || forDev || strings.Contains(word, "development")
			if len(args) > 1 && strings.IndexAny(args[1], "0123456789~<>=") == 0 {
				d.Version = args[1]
			}
			m.add(d)
		}
	}
}

func readGradle(m *Manifest, t text) {
	variables := map[string]string{}
	for i, line := range strings.Split(t.content, "\n") {
		line = strings.TrimSpace(line)
		word, args := leadingName(line), quoted(line)
		var d Dependency
		switch {
		case strings.Contains(line, "JavaLanguageVersion.of("), word == "jvmToolchain", word == "sourceCompatibility":
			version := strings.TrimFunc(line, func(r rune) bool { return r < '0' || r > '9' })
			m.Runtime = Dependency{Name: "java", Version: strings.ReplaceAll(version, "_", "."), Line: i + 1}
		case len(args) == 0:
		case word == "id" || word == "kotlin":
			d.Name = args[0]
			if word == "kotlin" {
				d.Name = "org.jetbrains.kotlin." + d.Name
			}
			if len(args) > 1 {
				d.Version = args[1]
			}
		case isConfiguration(word) && strings.Contains(line, "group") && len(args) > 1:
			d = coordinate(strings.Join(args, ":"))
		case isConfiguration(word) && strings.Index(args[0], ":") > 0:
			d = coordinate(args[0])
		default:
			if target, _, assigns := strings.Cut(line, "="); assigns {
				target = strings.TrimSpace(target)
				variables[target[strings.LastIndexAny(target, " .")+1:]] = args[0]
			}
		}
		if strings.Contains(d.Version, "$") {
			d.Version = variables[strings.Trim(d.Version, "${}")]
		}
		d.Line, d.Dev = i+1, strings.Contains(strings.ToLower(word), "test") || word == "developmentOnly"
		m.add(d)
	}
}

func isConfiguration(word string) bool {
	word = strings.ToLower(word)
	const suffixes = "implementation api only compile runtime processor kapt ksp classpath mavenbom"
	for suffix := range strings.FieldsSeq(suffixes) {
		if strings.HasSuffix(word, suffix) {
			return true
		}
	}
	return false
}

// coordinate reads "group:artifact:version".
func coordinate(s string) Dependency {
	group, rest, _ := strings.Cut(s, ":")
	artifact, rest, _ := strings.Cut(rest, ":")
	version, _, _ := strings.Cut(rest, ":")
	if group == "" || artifact == "" {
		return Dependency{Name: cmp.Or(group, artifact)}
	}
	return Dependency{Name: group + ":" + artifact, Version: version}
}

// readMix reads the tuples of an Elixir project: {:phoenix, "~> 1.7"}.
func readMix(m *Manifest, t text) {
	for i, line := range strings.Split(t.content, "\n") {
		if rest, isTuple := strings.CutPrefix(strings.TrimSpace(line), "{:"); isTuple {
			forDev := strings.Contains(rest, "only:") && !strings.Contains(rest, ":prod")
			m.add(Dependency{Name: leadingName(rest), Line: i + 1, Dev: forDev})
		}
	}
}

// readSbt reads the modules of a Scala build: "org.http4s" %% "http4s-dsl" % version.
func readSbt(m *Manifest, t text) {
	for i, line := range strings.Split(t.content, "\n") {
		if args := quoted(line); len(args) > 1 && strings.Contains(line, "%") {
			m.add(Dependency{Name: args[0] + ":" + args[1], Line: i + 1, Dev: strings.Contains(line, "% Test")})
		}
	}
}
