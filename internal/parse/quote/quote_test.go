package quote

import (
	"strings"
	"testing"

	"github.com/shadowscan/shadowscan/internal/parse/fact"
)

// In these samples ‸ marks the place, and « and » enclose what the quote leaves out. The values are plain words, which
// nothing recognises as secrets.
var samples = map[string][]string{
	".env": {
		`‸SHOP=«otter»`, `export ‸SHOP=«"a b" # c»`, `# ‸SHOP=«otter»`, `‸SHOP=«a=b:c # note»`, `‸SHOP=`,
		`URL=«amqp://»${‸HOST}«/a»`, `SHOP=«a »‸email« b»`, `«b3R0ZXI==»‸`,
	},
	"a.properties": {`‸a.b = «otter»`, `‸a.b« otter»`, `a.b=${‸SHOP:«otter»}`, `[‸mail]`},
	"a.yaml": {
		`‸shop: «otter»`, `- ‸SHOP=«otter»`, `- "‸SHOP=«otter"»`, `- name: ‸SHOP`, `‸shop: "«a: b»"`, `‸shop: |`,
		`- {name: ‸SHOP, value: "«otter»", more: [«a», «b»]}`, `‸shop: «&a otter»`, `‸SHOP: ${{ secrets.SHOP }}`,
		`run: «deploy --to otter »‸$SHOP`, `‸shop: «"a" # "b"»`,
	},
	"a.json": {`{"a": {"‸b": "«otter»", "c": «1»}, "d":"«e»"}`, `"‸b": "«otter»",`, `"‸b": {`},
	"a.toml": {`‸shop = "«otter»"`, `shop = { ‸a = "«otter»" }`},
	"web.config": {
		`<add key="‸Shop" value="«otter»"/>`, `<‸shop>«otter»</shop><a b='«c»'>«d»</a>`,
	},
	"Dockerfile": {
		`ENV ‸SHOP «otter»`, `ARG ‸SHOP=«otter»`, `‸SHOP=«otter \»`, `RUN «login otter »$‸SHOP`, `FROM ‸debian:12`,
	},
	"app.conf": {`‸email = «otter»`, `‸email« otter»`},
	"a.sh": {
		`export ‸SHOP=«otter»`, `SHOP="«otter»" ‸run`, `echo ${‸SHOP:-«otter»}`,
		`curl -u «ann:otter» ‸https://a.test/b`,
		`mysql -u«root» -p«otter» -e "SELECT ‸id FROM users"`, `curl -H "X-Api-Key: «otter»" ‸https://a.test`,
		`deploy --token «otter» --password="«otter»" $‸SHOP`, `mkdir -p ‸/srv/a`, `ls ‸a`,
	},
	"a.py": {
		`os.getenv("‸SHOP", "«otter»")`, `os.environ["‸SHOP"] = "«otter»"`, `environ.get("‸shop") or "«otter»"`,
		`‸shop: str = Field(default="«otter»", alias="b")`, `conf.get("‸a.b", "«otter»")`,
		`get("‸https://a.test/v1", auth=("«ann»", "«otter»"), mode="fast")`,
		`get("‸https://a.test", headers={"Authorization": "«otter»", "Accept": "text/html"})`,
		`get("‸https://«ann:ot/ter»@a.test/v1?a=«otter»&b={b}")`,
		`get("‸https://a.test:80/@ann")`, `get("‸https://a.test/hook/«Wd7Kq2Zx9Rb4Tn6Vm3Hy»/send")`,
		`getenv("A", "‸https://«otter»@a.test/b")`, `run(["mysql", "-p", "«otter»", "‸shop"])`,
		`db.execute("SELECT ‸a || 'b' FROM users WHERE token = :token AND kind = 'new'")`,
		`op.drop_column("api_tokens", "‸name")`, `user["password"] = row["‸secret"]`, `row["‸token"] = "«otter»"`,
		`‸connect("«db»", "«ann»", "«otter»")`,
		`Client(environ["‸SHOP"], "«otter»")`, `run("INSERT INTO ‸users (name, password) VALUES ('«a»', '«otter»')")`,
		`open(‸a, "host=db password=«otter» port=1")`,
	},
	"settings.py": {`‸SHOP = "«otter»"`, `"‸NAME": env("DB_NAME", "«otter»"),`, `LOG = "‸/var/log/a.log"`},
	"a.rb":        {`ENV.fetch("‸SHOP") { "«otter»" }`, `‸basic_auth "«ann»", "«otter»"`, `ENV["‸SHOP"] ||= "«otter»"`},
	"a.rs":        {`env::var("‸SHOP").unwrap_or("«otter»".into())`},
	"a.go":        {"‸Shop string `env:\"SHOP\" envDefault:\"«otter»\"`"},
	"a.js": {
		`process.env.‸SHOP ?? "«otter»"`, `fetch("‸/api/a", { method: "POST" })`,
		`process.env.‸PIN || «4711»`, `process.env.‸SHOP ? process.env.SHOP : "«otter»"`,
		`const { ‸SHOP = "«otter»" } = process.env`,
	},
	"a.java":    {`@Value("${‸a.b:«otter»}")`, `request.setHeader("X-Token", "«otter»").to("‸/a")`},
	"README.md": {`Set ‸SHOP=«otter» and don't ask.`, `The ‸email column is unique.`},
}

func sample(name, marked string) (at fact.Place, want string) {
	var text string
	for i, part := range strings.Split(strings.ReplaceAll(marked, "»", "«"), "«") {
		if text += part; i%2 == 1 {
			part = Mask
		}
		want += strings.ReplaceAll(part, "‸", "")
	}
	before, after, _ := strings.Cut(text, "‸")
	return fact.Place{File: &fact.File{Path: name, Source: before + after + "\r\n"}, Offset: len(before)}, want
}

func TestLine(t *testing.T) {
	for name, lines := range samples {
		for _, marked := range lines {
			at, want := sample(name, marked)
			if got, _ := Line(at); got != want {
				t.Errorf("%s\n got %s\nwant %s", name, got, want)
			}
		}
	}
}

func TestOfAVeryLongLineOnlyTheNameIsQuoted(t *testing.T) {
	at, _ := sample("a.py", strings.Repeat(`"otter", `, 1000)+`‸email, "otter"`)
	if got, _ := Line(at); got != "email" {
		t.Errorf("got %s", got)
	}
}

func TestText(t *testing.T) {
	const want = "SHOP=**** make deploy URL=****\nnpm test -- --ci"
	if got := Text("SHOP=otter make deploy URL=https://a:b@c.test\nnpm test -- --ci"); got != want {
		t.Errorf("got %s", got)
	}
}

func FuzzLine(f *testing.F) {
	for name, lines := range samples {
		for _, marked := range lines {
			at, _ := sample(name, marked)
			f.Add(name, at.File.Source, uint8(at.Offset))
		}
	}
	f.Fuzz(func(t *testing.T, name, text string, offset uint8) {
		got, focus := Line(fact.Place{File: &fact.File{Path: name, Source: text}, Offset: min(int(offset), len(text))})
		if focus > len(got) || strings.Contains(got, "\n") {
			t.Errorf("got %q, with the place at %d", got, focus)
		}
	})
}

func BenchmarkLine(b *testing.B) {
	const code = `    rows = session.query(Order).filter(Order.‸customer_id == customer.id, kind="open").all()`
	at, _ := sample("shop/orders/views.py", code)
	for b.Loop() {
		Line(at)
	}
}
