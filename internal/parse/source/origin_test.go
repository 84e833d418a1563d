package source

import (
	"strings"
	"testing"
)

func TestTranslationsNeedALocale(t *testing.T) {
	for want, names := range map[bool]string{
		true: `messages/en.json intl/messages/pt-BR.json locales/kab/common.json locales/en/settings.json
			config/locales/views/user.yml translations/forms.de.yaml i18n/english.json lang/de_informal/auth.php
			lang/app_zh_Hans.json i18n/sr@latin.json i18n/fr.ts
			lang/de-swiss.json res/values/strings.xml messages_de.properties`,
		false: `services/messages/config.yaml services/messages/k8s/app.yaml messages/db.yaml messages/api/routes.json
			services/translations/docker-compose.yml services/translations/charts/web.yaml i18n/package.json
			languages/settings.toml src/lang/Parser/Lexer.php src/lang/cs.go i18n/client.py messages/my-queue.yaml
			messages/sms/gateway.yaml`,
	} {
		for name := range strings.FieldsSeq(names) {
			if IsTranslation(name) != want || !want && languageOf(name) == "" {
				t.Errorf("%s: translation %v, language %q", name, IsTranslation(name), languageOf(name))
			}
		}
	}
}

func TestLargeAPIDescriptionWithSortedKeysIsRead(t *testing.T) {
	components := `{"components": [` + strings.Repeat("\"a schema\",\n", maxData/10) + `""], `
	if read(t, "spec.json", components+`"openapi": "3.0.0", "paths": {}}`) == nil {
		t.Error("the description is not read")
	}
	if read(t, "packages.json", components+`"openapi": "a keyword"}`) != nil {
		t.Error("data is read")
	}
}

func TestModelCopiesAreNotParsed(t *testing.T) {
	if read(t, "1_Step.Designer.cs", "partial class Step { void BuildTargetModel(ModelBuilder b) {} }") != nil {
		t.Error("the copy is read")
	}
	if read(t, "Form.Designer.cs", "partial class Form { void InitializeComponent() {} }") == nil {
		t.Error("a form's designer file is not read")
	}
}
