package format

import (
	"path"
	"strings"
	"testing"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

var readers = map[string]func(*fact.File) error{
	".env": Dotenv, ".ini": Properties, ".properties": Properties, ".dockerfile": Dockerfile,
	".mk": Makefile, ".json": JSON, ".toml": TOML,
	".yaml": YAML, ".xml": XML, ".prisma": Prisma, ".proto": Proto,
	".graphql": GraphQL, ".tf": Terraform, ".procfile": Procfile, ".lkml": LookML,
}

func read(name, text string) (*fact.File, error) {
	file := &fact.File{Path: name, Source: text}
	if reader := readers[path.Ext(name)]; reader != nil {
		return file, reader(file)
	}
	return file, Template(file)
}

var samples = []struct{ name, text, want string }{
	{"a.lkml", "# c\nview: +a { extends: [b, \"c\"]\n sql_table_name: s.t ;;\n link: { url: \"u\" } }",
		`(map (pair "view" (map (pair "name" "+a") (pair "extends" (list "b" "c")) (pair "sql_table_name" "s.t") ` +
			`(pair "link" (map (pair "url" "u"))))))`},
	{".env", "# c\nexport A = \"x\\ny\" # c\r\nB='one\nC=2'\nD=a#b #c\nE=\"open\nF=\"1\"\nG",
		`(map (pair "A" (text "x" "\n" "y")) (pair "B" "one\nC=2") (pair "D" "a#b") (pair "E" "\"open") ` +
			`(pair "F" "1") (pair "G" ""))`},
	{"a.ini", "[db]\nhost = a\n  more\n; c\nlog level: 2",
		`(map (pair "db.host" "a") (pair "db.log level" "2"))`},
	{"a.properties", "a.b=x\\\n  y\n! c\nc\\:d e",
		`(map (pair "a.b" (text "x" "y")) (pair "c:d" "e"))`},
	{"a.dockerfile", "from a AS b\nENV A=1 \\\n # c\n B=\"x y\"\nENV C x y\nARG D\nRUN a \\\n b <<EOF\nENV Z=1\nEOF\n",
		`(call FROM "a AS b") (call ENV (pair "A" "1") (pair "B" "x y")) (call ENV (pair "C" "x y")) (call ARG ` +
			`(pair "D")) (call RUN (text "a " "b <<EOF\nENV Z=1\nEOF"))`},
	{"a.mk", "A := x # c\ninclude b.mk\nall: y\n\t@sh \\\n\t z\n\n# c\nifdef A\n\tls\nendif",
		`(call SET " x") (call INCLUDE "b.mk") (call RULE "all" " y") (call RUN (text "sh " "\t z")) (call RUN "ls")`},
	{"a.json", "// c\n{\"a\\/b\": [1, null,], b: 'x', /* c */ \"c\": {},}",
		`(map (pair "a/b" (list "1" "null")) (pair "b" "x") (pair "c" (map)))`},
	{"a.toml",
		"a = true # c\n[x.y]\nb = \"s\"\n\"c\".d = [1, {e = 'f'}]\n[[z]]\ng = 1\n[[z]]\ng = 2\nbad = \n[w]\nh = 3",
		`(map (pair "a" "true") (pair "x" (map (pair "y" (map (pair "b" "s") (pair "c" (map (pair "d" (list "1" (map ` +
			`(pair "e" "f")))))))))) (pair "z" (list (map (pair "g" "1")) (map (pair "g" "2")))) (pair "w" (map ` +
			`(pair "h" "3"))))`},
	{"a.yaml", "é: &b\n  k: 'it''s' # c\n  l: !t v\nc:\n  <<: *b\n  l: |\n    x # y\n     z\n---\n- a\n-\n",
		`(map (pair "é" (map (pair "k" (text "it" "'" "s")) (pair "l" "v"))) (pair "c" (map (pair "l" ` +
			`(text "x # y\n" " z")) (pair "k" (text "it" "'" "s"))))) (list "a" "")`},
	{"pasted.yaml", "a:\n\tb\u00a0: 1\n",
		`(map (pair "a" (map (pair "b" "1"))))`},
	{"pasted.toml", "```toml\na\u00a0= 1\n```\n",
		`(map (pair "a" "1"))`},
	{"bad.yaml", "a: 1\nb: c: d\ne: 2\n",
		`(map (pair "a" "1") (pair "e" "2"))`},
	{"helm.yaml", "env:\n{{- if .Values.on }}\n- name: A\n  value: x{{ .Values.a | quote }}\n{{- end }}\nrun: ${{ a }}",
		`(map (pair "env" (list (map (pair "name" "A") (pair "value" (text "x" (operation | (member a ` +
			`(member Values .)) quote)))))) (pair "run" "${{ a }}")) (operation (member on (member Values .)) ` +
			`(operation))`},
	{"erb.yaml", "a: <%= ENV.fetch(\"A\") { 5 } %>\n# b: <%= ENV[\"B\"] %>\nc: <%= ENV[\"C\"] || \"d\" %>",
		`(map (pair "a" (text (operation (call (member fetch ENV) "A") (operation 5)))) (pair "c" (text ` +
			`(choice+fallback (index ENV "C") "d"))))`},
	{"a.xml", "<?xml?><!DOCTYPE a><a k=\"${v}\">x &lt; <b/><!-- c --><![CDATA[<y>]]></a>",
		`(call+markup a (pair "k" "${v}") (text "x " "<" " ") (call+markup b) "<y>")`},
	{"a.prisma",
		"datasource db {\n url = env(\"U\")\n}\nmodel A {\n id Int? @id @map(\"i\") // c\n bs B[] " +
			"@relation(fields: [id])\n @@map(\"a\")\n}",
		`(class db base:(type datasource) (var url (call env "U"))) ` +
			`(class A annotation:(call map "a") base:(type model) ` +
			`(var id annotation:(call id) annotation:(call map "i") declared:(type Int)) ` +
			`(var bs annotation:(call relation (pair "fields" (list id))) declared:(type [] typearg:(type B))))`},
	{"a.proto",
		"message M { string service = 1; }\nservice S {\n rpc Get(M) returns (M) { option (google.api.http) = " +
			"{ get: \"/v1/{id}\" additional_bindings { post: \"/b\" } }; }\n rpc Put(M) returns (M);\n}",
		`(class M (var service declared:(type string))) (class+abstract+interface S (func Get annotation:(call ` +
			`google.api.http (pair "get" "/v1/{id}") additional_bindings (map (pair "post" "/b"))) (param ` +
			`declared:(type M)) declared:(type M)) (func Put (param declared:(type M)) declared:(type M)))`},
	{"a.graphql", "{ a } # b", `"{ a } # b"`},
	{"a.procfile", "# a\nweb: A=1 run -q b\n",
		`(map (pair "web" (map (pair "env" (map (pair "A" "1"))) (pair "command" "run -q b"))))`},
	{"a.tf", "resource \"a\" \"b\" {\n  env { X = \"${var.y}/z\" } # c\n  n = f([1])\n}\n",
		`(map (pair "resource" (map (pair "a" (map (pair "b" (map (pair "env" (map (pair "X" (text var.y "/z")))) ` +
			`(pair "n" (call f (list 1))))))))))`},
	{"a.html",
		"{% for p in ps %}<a href=\"/p/{{ p.id|x:1 }}\">Text</a>{# <a> #}{% endfor %}<form action=\"{% url 'a' " +
			"b %}\"><input x></form>",
		`(block+loop (var p (element ps)) (call+markup a (pair "href" (text "/p/" (operation | (member id p) x 1))))) ` +
			`(call+markup form (pair "action" (text (call url "a" b))) (call+markup input (pair "x" "")))`},
	{"go.html", "{{ range .Items }}{{ if .On }}{{ route \"a\" .ID }}{{ end }}<br>{{ end }}<hr>",
		`(block+loop (var . (element (member Items .))) (member On .) (call route "a" (member ID .)) ` +
			`(call+markup br)) (call+markup hr)`},
	{"script.html", "<script>// c\nfetch('/a/{{ id }}', {method: 'POST'})</script>",
		`(call+markup script (call fetch (text "/a/" id) (map (pair "method" "POST"))))`},
	{"thymeleaf.html", "<a th:each=\"o : ${os}\" th:href=\"@{/o/{id}(id=${o.id})}\" th:text=\"${o.name}\"></a>",
		`(block+loop (var o (element os)) (call+markup a (pair "href" (text "/o/" id)) (pair "text" (member ` +
			`name o))))`},
	{"names.html", "<p th:replace=\"~{a/b :: c}\" th:title=\"#{d.__${e}__}\">[[#{f}]]</p>",
		`(call+markup p (call ~{} "a/b") (pair "replace" (operation a b c)) (call #{} (text "d." (operation))) ` +
			`(pair "title" (operation (member __ d) $ (operation e) __)) (call #{} "f"))`},
	{"a.haml", "%p.a{title: t(\"b\")}= render \"c\",\n  d: 1\n-# e\n  = f\ntext #{g}",
		`(map (pair "title" (call t "b"))) (call render "c" (pair "d" 1)) (operation g)`},
	{"a.slim", "a href=url(1) = t \"b\"\n/ c\n| d #{e}",
		`(call url 1) (call t "b") (operation e)`},
	{"a.pug", "extends ../a\n//- b\np= t(\"c\")\ninclude:markdown d.md",
		`(call extends "../a") (call t "c") (call include "d.md")`},
	{"a.hbs", "{{> a/b c=d}}{{> (e)}}",
		`(call > "a/b" (pair "c" d)) (call > e)`},
	{"a.erb", "<% @ps.each do |p| %><%= link_to p.name, \"/p/#{p.id}\", method: :post %><%# x %><% end %>",
		`(block+loop (var p (element (member ps (self)))) (call link_to (member name p) (text "/p/" (member id p)) ` +
			`(pair "method" "post")))`},
	{"a.blade.php",
		"@foreach($ps as $p)<a @click=\"go()\" href=\"{{ url('/p/' . $p->id) }}\">{{-- x --}}@endforeach a@b.c",
		`(block+loop (var $p (element $ps)) (call+markup a (pair "@click" (call go)) (pair "href" (text (call url ` +
			`(text+plus "/p/" (member id $p)))))))`},
	{"a.razor",
		"@page \"/p\"\n<div>@foreach (var p in Model.Ps) { <a @onclick=\"Go\" href=\"/p/@p.Id\"></a> }</div>@* " +
			"x *@",
		`(call page "/p") (call+markup div (block+loop (var p (element (member Ps Model))) (call+markup a ` +
			`(pair "@onclick" "Go") (pair "href" (text "/p/" (member Id p))))))`},
	{"a.vue", "<a v-for=\"(p, i) in ps\" :href=\"`/p/${p.id}`\">{{ p.name }}</a><script>a<b</script>",
		`(block+loop (var p (element ps)) (call+markup a (pair "href" (text "/p/" (member id p))) (member name p))) ` +
			`(call+markup script)`},
	{"a.svelte", "{#each ps as p}<a href=\"/p/{p.id}\" title={p.name}></a>{/each}",
		`(block+loop (var p (element ps)) (call+markup a (pair "href" (text "/p/" (member id p))) (pair ` +
			`"title" (text ` +
			`(member name p)))))`},
}

func TestRead(t *testing.T) {
	for _, sample := range samples {
		file, err := read(sample.name, sample.text)
		if got := strings.TrimPrefix(file.Root().String(), "(root "); err != nil || got != sample.want+")" {
			t.Errorf("%s: %v\ngot  %s\nwant %s", sample.name, err, strings.TrimSuffix(got, ")"), sample.want)
		}
	}
}

func TestLimits(t *testing.T) {
	aliases, entities := "a0: &a0 [x, x]\n", `<!DOCTYPE a [<!ENTITY a0 "x">`
	for i := '0'; i < '9'; i++ {
		this, next := "a"+string(i), "a"+string(i+1)
		aliases += next + ": &" + next + " [" + strings.Repeat("*"+this+", ", 9) + "]\n"
		entities += "<!ENTITY " + next + ` "` + strings.Repeat("&"+this+";", 9) + `">`
	}
	for name, text := range map[string]string{
		"deep.json": strings.Repeat("[", 100_000), "deep.yaml": strings.Repeat("[", 100_000),
		"deep.toml": "a = " + strings.Repeat("[", 100_000), "dots.toml": strings.Repeat("a.", 100_000) + "a = 1",
		"deep.xml": strings.Repeat("<a>", 100_000), "bomb.yaml": aliases, "bomb.xml": entities + "]><a>&a9;</a>",
		"cycle.yaml": "a: &a {b: *a}", "merge.yaml": "a: &a {<<: *a}",
	} {
		if _, err := read(name, text); err == nil {
			t.Errorf("%s was read", name)
		}
	}
}

func FuzzRead(f *testing.F) {
	for i, sample := range samples {
		f.Add(uint8(i), sample.text)
	}
	f.Fuzz(func(t *testing.T, kind uint8, text string) {
		file, err := read(samples[int(kind)%len(samples)].name, text)
		for id := 0; err == nil && id < file.Len(); id++ {
			if n := file.Node(id); n.Span().Start > n.Span().End || n.At().Offset > len(text) {
				t.Errorf("%s lies outside the text", n)
			}
		}
	})
}
