package literal

import (
	"strings"
	"testing"
)

// generated stands for a generated value, so that this file holds nothing that looks like a real key.
var generated = strings.NewReplacer("RANDOM", "Wd7Kq2Zx9Rb4Tn6Vm3Hy8Lc5Jm4Xr8Bv2Nq7Kc5Z")

// In these samples « and » enclose each secret.
var (
	secretsInCode = []string{
		`SIGNING_SECRET = "«RANDOM»"`, `const API_KEY: &str = "«RANDOM»";`, `var token string = "«RANDOM»"`,
		`headers["X-Api-Key"] = '«RANDOM»'`, `os.getenv("JWT_SECRET", "«RANDOM»")`,
		`process.env.JWT_SECRET || "«RANDOM»"`,
		`source.setPassword("«hunter22»")`, `connect(user="a", password="«letmein»")`, `DB_PASSWORD = "«letmein»"`,
		`"Server=db;Password=«postgres»;"`, `"postgres://a:«b4d»@db/x"`, `"a:«b4d»@tcp(db:3306)/x"`,
		`get("https://a.io/x?api_key=«RANDOM»&b=1")`, `"Bearer «RANDOM»"`, `use("«ghp_RANDOM»")`, `# token: «RANDOM»`,
		`<add key="SmtpPassword" value="«b4dger»"/>`, `<password>«b4dger»</password>`,
		`CREATE USER a PASSWORD '«b4dger!»'`,
		`"-----BEGIN PRIVATE KEY-----\n«RANDOM»\n" + "«RANDOM»\n-----END PRIVATE KEY-----"`,

		`ENV.fetch("DB_PASSWORD") { "«RANDOM»" }`, `env::var("JWT_SECRET").unwrap_or("«RANDOM»".into())`,
		`env:"MAIL_PASSWORD" envDefault:"«RANDOM»"`, `api_key: str = Field(default="«RANDOM»")`,
		`API_TOKEN = "«Wd7Kq2Zx" + "RANDOM»"`, `API_TOKEN = "«RANDOM" "9Rb4»"`, `use("«AKIABUDEROKAMILOSETU»")`,
		`"postgres://a:«b/RANDOM»@db/x"`, `"https://«RANDOM»@git.test/a"`, `"https://a.test/v1?key=«RANDOM»"`,
		`"https://a:«b4d/ger»@a.test/x"`, `auth=("svc", "«RANDOM»")`, `{"Authorization": "Token «RANDOM»"}`,
		`CACHE_PASSWORD = "«RANDOM»"`,

		`"https://RANDOM@errors.test/12"`, `"https://a.test:80/RANDOM/@b"`, `API_KEY_ID = "RANDOM"`,
		`csrf_token = "RANDOM"`, `SITE_KEY = "RANDOM"`, `"AKIAIOSFODNN7EXAMPLE"`, `author = "RANDOM"`,
		`"valueFrom": "arn:aws:secretsmanager:eu-west-1:111122223333:secret:KILN_KEY-x7Gq2Z"`,
		`['2fa_enabled', '2fa_secret', '2fa_backup_codes']`,
		`password = ""`, `password = "changeme"`, `token = "<token>"`, `api_key = "your-key"`, `PASSWORD = "password"`,
		`secretVar = "TURNSTILE_SIGNING_SECRET_V2"`, `SECRET = "OAUTH2_CLIENT_SECRET"`, `password: "Passwort"`,
		`'password' => 'required|min:8'`, `connect(password=password2)`, `"user=a password=" + p + "1234567"`,
		`"postgres://a:${PASSWORD}@db"`, `f"postgres://a:{p}@db"`, `"postgres://%s:%s@%s"`, `"ftp://user:pass@host"`,
		`publicKey = "RANDOM"`, `cache_key = "RANDOM"`, `SORT_KEY = "created_at_2024_desc"`, `key: "RANDOM"`,
		`get "/reset_password" => "login#reset_password"`, `"-----BEGIN PRIVATE KEY-----"`,
		`password_label = "hunter22"`,
		`{"a": "Gold Token", "RANDOM": "b"}`,
	}
	secretsInSettings = []string{
		"SIGNING_SECRET=«RANDOM'%;b4»", "password: «postgres»", "- DB_PASS=«b4dger» # local",
		"a.password=${DB_PASS:«petclinic»}", "- name: DB_PASSWORD\n  value: «b4dger»", "API_KEY_MAPS=«RANDOM»",
		"mail.api.key=«RANDOM»", `{"Jwt": {"Issuer": "a", "Key": "«RANDOM»"}}`, "JWT_SECRET=«+RANDOM=»",
		`A_PASSWORD="«Purple walrus 71»"`, "A_PASSWORD=«@Winter2031»", "ENV ROOT_PASSWORD «RANDOM»",
		"password: &pw «RANDOM»", "curl -s -u ann:«RANDOM» a.test", "mysql -uroot -p«RANDOM» -e x",

		"password: ${DB_PASSWORD}", "password: $DB_PASSWORD", "password: *anchor", "password: string",
		"password:\n  type: text",
		"password: enter it here", "token: ${{ secrets.TOKEN }}", "secret: db-secret", "private_key: /run/secrets/key",
	}
)

func TestSecrets(t *testing.T) {
	for bare, samples := range map[bool][]string{false: secretsInCode, true: secretsInSettings} {
		for _, sample := range samples {
			var text, want string
			for i, part := range strings.Split(strings.ReplaceAll(generated.Replace(sample), "»", "«"), "«") {
				if text += part; i%2 == 1 {
					part = strings.Repeat("*", len(part))
				}
				want += part
			}
			if got := Mask(text, Secrets(text, bare)); got != want {
				t.Errorf("got  %s\nwant %s", got, want)
			}
		}
	}
}

func FuzzSecrets(f *testing.F) {
	for _, sample := range append(secretsInCode, secretsInSettings...) {
		f.Add(strings.NewReplacer("«", "", "»", "").Replace(generated.Replace(sample)), false)
	}
	f.Fuzz(func(t *testing.T, text string, bare bool) {
		masked := Mask(text, Secrets(text, bare))
		if len(masked) != len(text) || strings.Count(masked, "\n") != strings.Count(text, "\n") {
			t.Errorf("offsets moved: %q", masked)
		}
	})
}
