package project

import (
	"path"
	"strings"
	"sync"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
	"github.com/shadowscan/shadowscan/internal/repo/manifest"
)

type pythonPackages struct {
	// root mirrors the folders: a/b.py and a/b/__init__.py are both its a.b.
	root *Module
	// top holds the packages that are in no other package, by name.
	top map[string][]*Module
	// files holds every path, and selfImporting those of the files that import their own name.
	files, selfImporting map[string]bool
}

func (x *Index) addPython(files []*fact.File) {
	x.python = pythonPackages{newModule("dotted"), map[string][]*Module{}, map[string]bool{}, map[string]bool{}}
	for _, file := range files {
		x.python.files[file.Path], x.python.selfImporting[file.Path] = true, importsOwnName(file)
	}
	// Python prefers a package to a module of the same name. A stub sorts after its module.
	for _, packages := range []bool{true, false} {
		for _, file := range files {
			name := strings.TrimSuffix(file.Path, path.Ext(file.Path))
			if packages != (path.Base(name) == "__init__") {
				continue
			}
			m := x.python.root.make(strings.TrimSuffix(name, "__init__"), "/")
			if len(m.Paths) > 0 {
				m = newModule("file", file.Path)
			} else if dir := manifest.Dir(name); packages && dir != "" && !x.isPackage(manifest.Dir(dir)) {
				x.python.top[path.Base(dir)] = append(x.python.top[path.Base(dir)], m)
			}
			x.put(file, m)
		}
	}
}

func (x *Index) isPackage(dir string) bool { return x.python.files[join(dir, "__init__.py")] }

func (x *Index) importPython(from, source string) *Module {
	if name := strings.TrimLeft(source, "."); name != source {
		base := x.python.root.find(manifest.Dir(from), "/")
		for up := len(source) - len(name) - 1; up > 0 && base != nil; up-- {
			base = base.parent
		}
		return base.find(name, ".")
	}
	first, rest, _ := strings.Cut(source, ".")
	if first == "" {
		return nil
	}
	library := pythonLibraries()[first] || x.Of(from).requires(first)
	for _, dir := range x.searchPath(from) {
		top := x.python.root.find(join(dir, first), "/")
		if m := top.find(rest, "."); m != nil && !x.shadowsLibrary(top, dir, first, library) {
			return m
		}
	}
	// Another project of a monorepo, installed from its folder.
	if others := x.python.top[first]; len(others) == 1 && !pythonLibraries()[first] {
		if !library || x.Of(others[0].Paths[0]) != x.Of(from) {
			return others[0].find(rest, ".")
		}
	}
	return nil
}

// searchPath returns the folders that may be on sys.path for a file, likeliest first.
func (x *Index) searchPath(from string) []string {
	var dirs []string
	for dir := range folders(from) {
		if !x.isPackage(dir) || x.isWorkingFolder(dir) {
			dirs = append(dirs, dir, join(dir, "src"))
		}
	}
	return dirs
}

// isWorkingFolder tells whether programs are started in a folder, whatever __init__.py it holds.
func (x *Index) isWorkingFolder(dir string) bool {
	return dir == "" || x.services[dir] || x.python.files[join(dir, "manage.py")]
}

// shadowsLibrary tells whether a module that the search met in dir only shares its name with the library meant.
func (x *Index) shadowsLibrary(m *Module, dir, name string, library bool) bool {
	if len(m.Paths) == 0 {
		// Any installed package wins over a folder without __init__.py.
		return library
	}
	if x.isPackage(join(dir, name)) {
		return library && !x.isWorkingFolder(dir) && path.Base(dir) != "src"
	}
	// A redis.py that imports redis is not itself what that name means.
	return x.python.selfImporting[m.Paths[0]] || library && (!x.isWorkingFolder(dir) || x.isPackage(dir))
}

func importsOwnName(file *fact.File) bool {
	name := strings.TrimSuffix(path.Base(file.Path), path.Ext(file.Path))
	for imported := range file.Root().Below(fact.Import) {
		if first, _, _ := strings.Cut(imported.Kid(fact.Source).Name(), "."); first == name {
			return true
		}
	}
	return false
}

// pythonLibraries holds the standard modules and common libraries whose names repositories also give to their own
// files and folders.
var pythonLibraries = sync.OnceValue(func() map[string]bool {
	names := map[string]bool{}
	for name := range strings.FieldsSeq(`
		abc argparse ast asyncio base64 calendar collections configparser contextlib copy csv dataclasses datetime
		decimal email enum functools glob gzip hashlib html http importlib inspect io itertools json logging math
		multiprocessing operator os pathlib pickle platform queue random re secrets shutil signal smtplib socket
		sqlite3 ssl string subprocess sys tempfile threading time token types typing unittest urllib uuid warnings
		xml zipfile
		aiohttp alembic anthropic asyncpg boto3 celery clickhouse_driver django docker dotenv dramatiq duckdb
		elasticsearch fastapi flask github google graphene graphql grpc httpx jinja2 jwt kafka kombu kubernetes ldap
		markdown memcache mysql nats numpy openai pandas peewee pika psycopg psycopg2 pydantic pymongo pymysql
		pytest redis requests rq sentry_sdk
		sqlalchemy sqlmodel starlette stripe toml tornado twilio yaml`) {
		names[name] = true
	}
	return names
})
