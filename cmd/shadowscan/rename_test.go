package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var shopFiles = map[string]string{
	"manage.py":        "",
	"requirements.txt": "django\n",
	"shop/__init__.py": "",
	"shop/migrations/0001_initial.py": `from django.db import migrations, models

class Migration(migrations.Migration):
    operations = [migrations.CreateModel("Order", [("id", models.AutoField()), ("paid_at", models.DateField())])]
`,
	"shop/models.py": `from django.db import models

class Order(models.Model):
    paid_at = models.DateField()
`,
	"shop/urls.py": `from django.urls import path
from shop import views

urlpatterns = [path("cart/", views.cart, name="cart")]
`,
	"shop/views.py": `from django.shortcuts import render
from django.urls import reverse
from shop.models import Order

def cart(request):
    late = Order.objects.filter(paid_at__isnull=True).order_by("-paid_at")  # naïve
    return render(request, "shop/cart.html", {"late": late, "next": reverse("cart")})
`,
	"shop/templates/shop/cart.html": "<a href=\"{% url 'cart' %}\">cart</a>\r\n",
	"report.sql":                    "SELECT PAID_AT FROM shop_order;\n",
	"web/list.js":                   "show(row.paidAt);\n",
}

// rename applies the patch, and returns what the command said besides.
func (f folder) rename(target, name string) string {
	f.t.Helper()
	done := f.run("rename", target, name)
	if done.status != 0 {
		f.t.Fatalf("exit status %d\n%s", done.status, done.stderr)
	}
	apply := f.command("git", "apply")
	apply.Stdin = strings.NewReader(done.stdout)
	if out, err := apply.CombinedOutput(); err != nil {
		f.t.Fatalf("%v: %s\n%s", err, out, done.stdout)
	}
	return done.stderr
}

func (f folder) holds(name string, texts ...string) {
	f.t.Helper()
	for _, text := range texts {
		if got := f.read(name); !strings.Contains(got, text) {
			f.t.Errorf("%s lacks %q:\n%s", name, text, got)
		}
	}
}

func TestRenameOfAColumnLeavesDiffGreen(t *testing.T) {
	t.Parallel()
	f := newFolder(t, shopFiles)
	f.commit()
	left := f.rename("paid_at", "settled_on")
	f.holds("shop/models.py", "settled_on = models")
	f.holds("shop/views.py", `filter(settled_on__isnull=True).order_by("-settled_on")`)
	f.holds("report.sql", "SELECT SETTLED_ON FROM")
	f.holds("shop/migrations/0001_initial.py", `"paid_at"`)
	f.holds("web/list.js", "row.paidAt")
	if !strings.Contains(left, "web/list.js:1") || !strings.Contains(left, "add one that renames it") {
		t.Errorf("stderr lacks what is left:\n%s", left)
	}
	f.write("shop/migrations/0002_rename.py", `from django.db import migrations

class Migration(migrations.Migration):
    dependencies = [("shop", "0001_initial")]
    operations = [migrations.RenameField("order", "paid_at", "settled_on")]
`)
	if done := f.run("diff"); done.status != 0 {
		t.Errorf("diff fails:\n%s", done.stdout)
	}
}

func TestRenameOfARouteNameAndOfATemplate(t *testing.T) {
	t.Parallel()
	f := newFolder(t, shopFiles)
	f.commit()
	f.rename("route-name:cart", "basket")
	f.rename("template:shop/cart.html", "bag.html")
	f.holds("shop/urls.py", `path("cart/", views.cart, name="basket")`)
	f.holds("shop/views.py", `reverse("basket")`, `"shop/bag.html"`)
	f.holds("shop/templates/shop/bag.html", "{% url 'basket' %}\">cart</a>\r\n")
	if _, err := os.Stat(filepath.Join(f.path, "shop/templates/shop/cart.html")); err == nil {
		t.Error("the template was not moved")
	}
	if done := f.run("diff"); done.status != 0 {
		t.Errorf("diff fails:\n%s", done.stdout)
	}
}

func TestRenameShowsNoValueAndKeepsTheEncoding(t *testing.T) {
	t.Parallel()
	inUTF16 := func(text string) string { return "\xff\xfe" + strings.Join(strings.Split(text, ""), "\x00") + "\x00" }
	f := newFolder(t, map[string]string{
		".env.example": "KILN_KEY=cone-six-glaze\nOTHER=tenmoku\n",
		"fire.py":      inUTF16("import os\nfire(os.environ['KILN_KEY'])\n"),
	})
	f.commit()
	if patch := f.run("rename", "KILN_KEY", "OVEN_KEY").stdout; strings.Contains(patch, "cone-six") ||
		strings.Contains(patch, "tenmoku") {
		t.Errorf("the patch shows a value:\n%s", patch)
	}
	f.rename("KILN_KEY", "OVEN_KEY")
	f.holds(".env.example", "OVEN_KEY=cone-six-glaze\nOTHER=tenmoku\n")
	f.holds("fire.py", inUTF16("import os\nfire(os.environ['OVEN_KEY'])\n"))
}

func TestQuestionsRefuseWhatTheyCannotAnswer(t *testing.T) {
	t.Parallel()
	f := newFolder(t, shopFiles)
	for want, args := range map[string][]string{
		"exists already":         {"rename", "shop_order.paid_at", "id"},
		"without spaces":         {"rename", "paid_at", "paid on"},
		"another table":          {"rename", "paid_at", "shop_bill.paid_at"},
		"the nearest":            {"rename", "piad_at", "x"},
		`the nearest is "route"`: {"list", "ruote"},
		"unknown kind":           {"unused", "pots"},
		"no handler serves":      {"trace", "GET /carts/7/x"},
		"no code is known":       {"trace", "table:shop_order"},
	} {
		if done := f.run(args...); done.status != 2 || !strings.Contains(done.stderr, want) {
			t.Errorf("%s: exit status %d, and no %q in:\n%s", args, done.status, want, done.stderr)
		}
	}
}

func TestRenameKeepsASchemaFileWhole(t *testing.T) {
	t.Parallel()
	f := newFolder(t, map[string]string{"Gemfile": "gem 'rails'\n", "db/schema.rb": `ActiveRecord::Schema.define(version: 1) do
  create_table "pots" do |t|
    t.integer "kiln_id"
    t.index ["kiln_id"], name: "by_kiln_id"
  end
end
`})
	f.commit()
	f.rename("pots.kiln_id", "oven_id")
	f.holds("db/schema.rb", `t.integer "oven_id"`, `t.index ["oven_id"], name: "by_kiln_id"`)
}
