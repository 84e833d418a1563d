package walk

import (
	"strings"
	"testing"
	"testing/fstest"
)

func TestVendoredFoldersNeedEvidence(t *testing.T) {
	// Each line is a tree, whose first file is the one in question.
	for wantListed, trees := range map[bool]string{
		true: `app/services/vendor/payout.py
			app/services/third_party/stripe/client.rb
			vendor/dashboard.php
			vendor/migrations/0001.py vendor/apps.py manage.py
			apps/vendor/src/main.js apps/vendor/package.json apps/vendor/LICENSE
			src/vendor/license.py
			public/lib/db.php
			static/lib/api.js
			src/Pods/List.cs`,
		false: `vendor/a.go go.mod
			api/vendor/x/y/a.php api/composer.json
			vendor/x/a.c
			third_party/x/a.py
			src/vendor/x/a.py src/vendor/x/LICENSE.txt
			src/vendor/x/y/a.js src/vendor/x/y/package.json
			web/static/vendor/chart.js
			wwwroot/lib/x/dist/x.js
			public/libs/a.js public/libs/b.min.js
			ios/Pods/x/a.m ios/Podfile`,
	} {
		for line := range strings.Lines(trees) {
			tree, names := fstest.MapFS{}, strings.Fields(line)
			for _, name := range names {
				tree[name] = &fstest.MapFile{}
			}
			entries, _, err := List(tree, Options{})
			listed := false
			for _, entry := range entries {
				listed = listed || entry.Path == names[0]
			}
			if err != nil || listed != wantListed {
				t.Errorf("%v: listed %v, %v", names, listed, err)
			}
		}
	}
}
