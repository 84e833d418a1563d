package project_test

var importCases = map[string]string{
	"go": `
api/main.go example.com/api/store [api/store/a.go,api/store/b.go]
api/main.go example.com/lib [third/lib/lib.go]
api/main.go github.com/other/store nil
-- api/go.mod --
module example.com/api
replace example.com/lib => ../third/lib
-- api/main.go --
main
-- api/store/a.go --
store
-- api/store/a_test.go --
store_test
-- api/store/b.go --
store
-- third/lib/lib.go --
lib
`,
	"go without go.mod": `
main.go example.com/app/internal/parse/sql [internal/parse/sql/a.go]
main.go net/http nil
-- main.go --
main
-- internal/parse/sql/a.go --
sql
-- http/a.go --
http
`,
	"python": `
src/app/views.py app.redis [src/app/redis.py]
src/app/views.py redis nil
src/app/views.py .redis [src/app/redis.py]
src/app/views.py . [src/app/__init__.py]
src/app/jobs/daily.py ..views [src/app/views.py]
src/app/jobs/daily.py .......views nil
src/app/views.py app.jobs []
src/app/views.py common.db [libs/common/common/db.py]
tests/test_a.py app.views [src/app/views.py]
scripts/run.py helper [scripts/helper.py]
scripts/run.py kafka nil
scripts/run.py docker nil
-- src/app/__init__.py --
-- src/app/redis.py --
-- src/app/views.py --
-- src/app/jobs/daily.py --
-- libs/common/pyproject.toml --
-- libs/common/common/__init__.py --
-- libs/common/common/db.py --
-- tests/test_a.py --
-- scripts/run.py --
-- scripts/helper.py --
-- scripts/kafka.py --
-- docker/health.py --
`,
	"javascript": `
web/src/a.ts ./b.js [web/src/b.ts]
web/src/a.ts ./lib [web/src/lib/index.ts]
web/src/a.ts $lib [web/src/lib/index.ts]
web/src/a.ts @/b [web/src/b.ts]
web/src/a.ts @shared/names [shared/names.ts]
web/src/a.ts shared/names [shared/names.ts]
web/src/a.ts #own/b [web/src/b.ts]
web/src/a.ts @shop/db [packages/db/src/main.ts]
web/src/a.ts @shop/db/tables [packages/db/src/tables.ts]
web/src/a.ts redis nil
web/src/a.ts ../../../outside nil
-- package.json --
{"workspaces": ["packages/*"]}
-- tsconfig.base.json --
{ // shared
  "extends": "./web/tsconfig.json",
  "compilerOptions": {"baseUrl": ".", /* all */ "paths": {"@shared/*": ["shared/*"],},},
}
-- redis.ts --
-- shared/names.ts --
-- web/tsconfig.json --
{"extends": "../tsconfig.base"}
-- web/package.json --
{"dependencies": {"redis": "4", "@shop/db": "1"}, "imports": {"#own/*": {"default": "./src/*.js"}}}
-- web/src/a.ts --
-- web/src/b.ts --
-- web/src/lib/index.ts --
-- packages/db/package.json --
{"name": "@shop/db", "main": "dist/main.js"}
-- packages/db/src/main.ts --
-- packages/db/src/tables.ts --
`,
	"rust": `
api/src/routes/user.rs crate [api/src/lib.rs]
api/src/routes/user.rs super [api/src/routes/mod.rs]
api/src/routes/user.rs super.super.db [api/src/db.rs]
api/src/routes/mod.rs user [api/src/routes/user.rs]
api/src/routes/mod.rs crate.db.pool [api/src/db/pool.rs]
api/src/main.rs db [api/src/db.rs]
api/src/main.rs crate [api/src/main.rs]
api/tests/smoke.rs shop_api.routes [api/src/routes/mod.rs]
api/src/db.rs serde nil
-- api/Cargo.toml --
[package]
name = "shop-api"
-- api/src/lib.rs --
-- api/src/main.rs --
-- api/src/db.rs --
-- api/src/db/pool.rs --
-- api/src/routes/mod.rs --
-- api/src/routes/user.rs --
-- api/tests/smoke.rs --
`,
	"namespaces, ruby and shell": `
A.java com.shop.data [B.kt]
A.java com.google nil
a.rb ./lib/shop [a.rb,lib/shop.rb]
a.rb shop [a.rb,lib/shop.rb]
a.rb redis nil
bin/run.sh ${DIR}/env.sh [bin/env.sh]
bin/run.sh bin/env.sh [bin/env.sh]
bin/run.sh /etc/profile nil
-- A.java --
com.shop
-- B.kt --
com.shop.data
-- a.rb --
-- lib/shop.rb --
-- bin/run.sh --
-- bin/env.sh --
`,
}
