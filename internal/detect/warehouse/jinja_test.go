package warehouse

import "testing"

func FuzzExpand(f *testing.F) {
	f.Add(`{# a #}{% set b %}c{% endset %}select {{- f(['d', "e"]) }} as g {% if h %}, {{ i }}{% endif`)
	f.Fuzz(func(t *testing.T, template string) {
		text := expand(template, 0, writeMacro)
		for i := range text.Len() {
			if text.Origin(i) > len(template) {
				t.Fatalf("byte %d comes from outside the template", i)
			}
		}
	})
}
