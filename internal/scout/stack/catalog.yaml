# Technologies by category, in the order shown.
#   packages: dependencies that are the technology, so that their version is its version
#   through:  dependencies that bring it in or talk to it
#   images:   container images that run it
#   files:    files that give it away, by name or by the end of their path; "/*" is any YAML file of a folder
#   server:   set where a dependency for development only runs mocks or previews, and so does not count
# A dependency is written under its ecosystem's prefix. It also stands for its Go major versions (/v2), and a final
# "*" for any ending.
- category: language
  technologies:
    - {name: Go, images: [golang]}
    - {name: Python, images: [python]}
    - {name: TypeScript, packages: [npm typescript]}
    - {name: Kotlin, packages: [maven org.jetbrains.kotlin.jvm, maven org.jetbrains.kotlin:kotlin-stdlib*]}
    - {name: Java, images: [eclipse-temurin, openjdk, amazoncorretto]}
    - {name: Ruby, images: [ruby]}
    - {name: PHP, images: [php]}
    - {name: Rust, images: [rust]}
- category: runtime
  technologies:
    - {name: Node.js, images: [node]}
    - {name: .NET}
    - {name: Deno, files: [deno.json]}
- category: package-manager
  technologies:
    - {name: Go modules, files: [go.mod]}
    - {name: npm, files: [package-lock.json, npm-shrinkwrap.json]}
    - {name: Yarn, files: [yarn.lock]}
    - {name: pnpm, files: [pnpm-lock.yaml]}
    - {name: Bun, files: [bun.lock]}
    - {name: uv, files: [uv.lock]}
    - {name: Poetry, files: [poetry.lock]}
    - {name: PDM, files: [pdm.lock]}
    - {name: Pipenv, files: [Pipfile]}
    - {name: pip}
    - {name: Maven, files: [pom.xml]}
    - {name: Gradle, files: [build.gradle, build.gradle.kts]}
    - {name: NuGet}
    - {name: Bundler, files: [Gemfile]}
    - {name: Composer, files: [composer.json]}
    - {name: Cargo, files: [Cargo.toml]}
    - {name: sbt, files: [build.sbt]}
    - {name: Mix, files: [mix.exs]}
    - {name: SwiftPM, files: [Package.swift]}
    - {name: pub, files: [pubspec.yaml]}
- category: framework
  technologies:
    - {name: Django, packages: [pypi django], server: true}
    - {name: Django REST framework, packages: [pypi djangorestframework]}
    - {name: Flask, packages: [pypi flask], server: true}
    - {name: Flask-RESTful, packages: [pypi flask-restful]}
    - {name: FastAPI, packages: [pypi fastapi], server: true}
    - {name: Starlette, packages: [pypi starlette], server: true}
    - {name: Tornado, packages: [pypi tornado], server: true}
    - {name: Sanic, packages: [pypi sanic]}
    - {name: Litestar, packages: [pypi litestar]}
    - {name: Streamlit, packages: [pypi streamlit]}
    - {name: Gin, packages: [go github.com/gin-gonic/gin]}
    - {name: Echo, packages: [go github.com/labstack/echo]}
    - {name: chi, packages: [go github.com/go-chi/chi]}
    - {name: Fiber, packages: [go github.com/gofiber/fiber]}
    - {name: gorilla/mux, packages: [go github.com/gorilla/mux]}
    - {name: net/http}
    - {name: Cobra, packages: [go github.com/spf13/cobra]}
    - {name: Rails, packages: [rubygems rails, rubygems railties]}
    - {name: Sinatra, packages: [rubygems sinatra], server: true}
    - {name: Laravel, packages: [composer laravel/framework]}
    - {name: Symfony, packages: [composer symfony/framework-bundle]}
    - {name: CodeIgniter, packages: [composer codeigniter4/framework]}
    - {name: Slim, packages: [composer slim/slim]}
    - {name: Spring Boot, packages: ["maven org.springframework.boot", "maven org.springframework.boot:*"]}
    - {name: Quarkus, packages: [maven io.quarkus*]}
    - {name: Micronaut, packages: [maven io.micronaut*]}
    - {name: Ktor, packages: ["maven io.ktor:ktor-server*"]}
    - {name: Thymeleaf, through: ["maven org.springframework.boot:spring-boot-starter-thymeleaf"]}
    - {name: ASP.NET Core, through: [nuget microsoft.net.sdk.web, nuget microsoft.aspnetcore.app]}
    - {name: Aspire, packages: [nuget aspire.apphost.sdk, nuget aspire.hosting.apphost]}
    - {name: Blazor, through: [nuget microsoft.aspnetcore.components*]}
    - {name: .NET MAUI, packages: [nuget microsoft.maui.controls]}
    - {name: Actix Web, packages: [cargo actix-web]}
    - {name: axum, packages: [cargo axum]}
    - {name: Rocket, packages: [cargo rocket]}
    - {name: Tauri, packages: [cargo tauri]}
    - {name: Next.js, packages: [npm next]}
    - {name: Nuxt, packages: [npm nuxt]}
    - {name: SvelteKit, packages: [npm @sveltejs/kit]}
    - {name: Remix, packages: [npm @remix-run/react]}
    - {name: Astro, packages: [npm astro]}
    - {name: NestJS, packages: [npm @nestjs/core]}
    - {name: Express, packages: [npm express], server: true}
    - {name: Fastify, packages: [npm fastify], server: true}
    - {name: Koa, packages: [npm koa], server: true}
    - {name: Hono, packages: [npm hono]}
    - {name: React, packages: [npm react]}
    - {name: React Native, packages: [npm react-native]}
    - {name: Vue, packages: [npm vue]}
    - {name: Svelte, packages: [npm svelte]}
    - {name: Angular, packages: [npm @angular/core]}
    - {name: Solid, packages: [npm solid-js]}
    - {name: Electron, packages: [npm electron]}
- category: database
  technologies:
    - name: PostgreSQL
      images: [postgres, postgresql, postgis, pgvector, timescaledb, pgautoupgrade]
      through: [pypi psycopg*, pypi asyncpg, go github.com/lib/pq, go github.com/jackc/pgx, go gorm.io/driver/postgres, npm pg,
        npm postgres, npm @prisma/adapter-pg, "maven org.postgresql:*", nuget npgsql*, nuget aspire.npgsql*, rubygems pg,
        composer ext-pdo-pgsql, cargo tokio-postgres, cargo postgres]
    - name: MySQL
      images: [mysql, mysql-server, percona]
      through: [pypi mysqlclient, pypi pymysql, pypi mysql-connector-python, go github.com/go-sql-driver/mysql, go gorm.io/driver/mysql,
        npm mysql, npm mysql2, "maven com.mysql:*", "maven mysql:*", nuget mysqlconnector, nuget pomelo.entityframeworkcore.mysql,
        rubygems mysql2, rubygems trilogy, composer ext-pdo-mysql, composer ext-mysqli]
    - {name: MariaDB, images: [mariadb], through: [npm mariadb, "maven org.mariadb.jdbc:*"]}
    - name: SQLite
      through: [pypi aiosqlite, go github.com/mattn/go-sqlite3, go modernc.org/sqlite, go gorm.io/driver/sqlite, npm sqlite3,
        npm better-sqlite3, "maven org.xerial:*", nuget microsoft.data.sqlite, nuget microsoft.entityframeworkcore.sqlite,
        rubygems sqlite3, cargo rusqlite]
    - name: Redis
      images: [redis, redis-stack, redis-stack-server]
      through: [pypi redis, pypi django-redis, go github.com/redis/go-redis, go github.com/go-redis/redis, go github.com/gomodule/redigo,
        npm redis, npm ioredis, "maven redis.clients:*", "maven org.springframework.boot:spring-boot-starter-data-redis*",
        nuget stackexchange.redis, nuget aspire.stackexchange.redis*, rubygems redis, composer predis/predis, cargo redis]
    - {name: Valkey, images: [valkey]}
    - name: SQL Server
      images: [mssql/server]
      through: [pypi pymssql, npm mssql, go github.com/microsoft/go-mssqldb, nuget microsoft.data.sqlclient,
        nuget microsoft.entityframeworkcore.sqlserver, "maven com.microsoft.sqlserver:*"]
    - name: MongoDB
      images: [mongo]
      through: [pypi pymongo, pypi motor, go go.mongodb.org/mongo-driver, npm mongodb, npm mongoose, "maven org.mongodb:*",
        "maven org.springframework.boot:spring-boot-starter-data-mongodb*", nuget mongodb.driver, rubygems mongoid, cargo mongodb]
    - name: ClickHouse
      images: [clickhouse-server]
      through: [npm @clickhouse/client, pypi clickhouse-driver, pypi clickhouse-connect, go github.com/clickhouse/clickhouse-go]
    - name: Elasticsearch
      images: [elasticsearch]
      through: [pypi elasticsearch, npm @elastic/elasticsearch, go github.com/elastic/go-elasticsearch, rubygems elasticsearch]
    - {name: Cassandra, images: [cassandra], through: [pypi cassandra-driver, go github.com/gocql/gocql]}
    - {name: Oracle Database, through: [pypi oracledb, pypi cx-oracle, npm oracledb, "maven com.oracle.database.jdbc:*"]}
    - {name: DuckDB, through: [pypi duckdb, npm duckdb]}
    - {name: H2, through: ["maven com.h2database:h2"]}
    - {name: Memcached, images: [memcached], through: [pypi pymemcache, rubygems dalli, go github.com/bradfitz/gomemcache]}
- category: orm
  technologies:
    - {name: SQLAlchemy, packages: [pypi sqlalchemy], through: [pypi flask-sqlalchemy]}
    - {name: SQLModel, packages: [pypi sqlmodel]}
    - {name: Django ORM, packages: [pypi django], server: true}
    - {name: Peewee, packages: [pypi peewee]}
    - {name: Tortoise ORM, packages: [pypi tortoise-orm]}
    - {name: GORM, packages: [go gorm.io/gorm, go github.com/jinzhu/gorm]}
    - {name: sqlx, packages: [go github.com/jmoiron/sqlx, cargo sqlx]}
    - {name: XORM, packages: [go xorm.io/xorm]}
    - {name: Bun ORM, packages: [go github.com/uptrace/bun]}
    - {name: ent, packages: [go entgo.io/ent]}
    - {name: sqlc, files: [sqlc.yaml, sqlc.yml]}
    - {name: Prisma, packages: [npm @prisma/client, npm prisma]}
    - {name: TypeORM, packages: [npm typeorm]}
    - {name: Sequelize, packages: [npm sequelize]}
    - {name: Drizzle, packages: [npm drizzle-orm]}
    - {name: MikroORM, packages: [npm @mikro-orm/core]}
    - {name: Mongoose, packages: [npm mongoose]}
    - {name: Knex, packages: [npm knex]}
    - {name: Kysely, packages: [npm kysely]}
    - {name: Spring Data JPA, through: ["maven org.springframework.boot:spring-boot-starter-data-jpa"]}
    - {name: Hibernate, packages: ["maven org.hibernate:hibernate-core", "maven org.hibernate.orm:hibernate-core"]}
    - {name: MyBatis, packages: [maven org.mybatis*]}
    - {name: jOOQ, packages: ["maven org.jooq:jooq"], through: ["maven org.springframework.boot:spring-boot-starter-jooq"]}
    - {name: Exposed, packages: ["maven org.jetbrains.exposed:*"]}
    - name: Entity Framework Core
      packages: [nuget microsoft.entityframeworkcore*]
      through: [nuget npgsql.entityframeworkcore*, nuget aspire.npgsql.entityframeworkcore*]
    - {name: Dapper, packages: [nuget dapper]}
    - {name: Active Record, packages: [rubygems activerecord, rubygems rails]}
    - {name: Sequel, packages: [rubygems sequel]}
    - {name: Eloquent, packages: [composer laravel/framework, composer illuminate/database]}
    - {name: Doctrine, packages: [composer doctrine/orm]}
    - {name: Diesel, packages: [cargo diesel]}
    - {name: SeaORM, packages: [cargo sea-orm]}
- category: migrations
  technologies:
    - {name: Alembic, packages: [pypi alembic], through: [pypi flask-migrate]}
    - {name: Flyway, packages: [maven org.flywaydb*]}
    - {name: Liquibase, packages: [maven org.liquibase*]}
    - {name: golang-migrate, packages: [go github.com/golang-migrate/migrate]}
    - {name: goose, packages: [go github.com/pressly/goose]}
- category: queue
  technologies:
    - {name: Celery, packages: [pypi celery]}
    - {name: RQ, packages: [pypi rq], through: [pypi django-rq]}
    - {name: Dramatiq, packages: [pypi dramatiq]}
    - {name: Sidekiq, packages: [rubygems sidekiq]}
    - {name: Solid Queue, packages: [rubygems solid-queue]}
    - {name: Resque, packages: [rubygems resque]}
    - {name: GoodJob, packages: [rubygems good-job]}
    - {name: BullMQ, packages: [npm bullmq]}
    - {name: Bull, packages: [npm bull]}
    - {name: Asynq, packages: [go github.com/hibiken/asynq]}
    - {name: Hangfire, packages: [nuget hangfire*]}
    - {name: MassTransit, packages: [nuget masstransit*]}
    - name: Kafka
      images: [kafka, cp-kafka]
      through: [npm kafkajs, pypi kafka-python, pypi confluent-kafka, pypi aiokafka, go github.com/segmentio/kafka-go, go github.com/ibm/sarama,
        "maven org.apache.kafka:*", "maven org.springframework.kafka:*", nuget confluent.kafka, cargo rdkafka]
    - name: RabbitMQ
      images: [rabbitmq]
      through: [npm amqplib, pypi pika, pypi aio-pika, go github.com/rabbitmq/amqp091-go, go github.com/streadway/amqp, "maven com.rabbitmq:*",
        "maven org.springframework.boot:spring-boot-starter-amqp", nuget rabbitmq.client, nuget aspire.rabbitmq.client*, rubygems bunny, cargo lapin]
    - {name: NATS, images: [nats], through: [npm nats, pypi nats-py, go github.com/nats-io/nats.go, cargo async-nats]}
    - {name: Amazon SQS, through: [npm @aws-sdk/client-sqs, go github.com/aws/aws-sdk-go-v2/service/sqs, rubygems aws-sdk-sqs]}
- category: authentication
  technologies:
    - {name: Django auth}
    - {name: django-allauth, packages: [pypi django-allauth]}
    - {name: Simple JWT, packages: [pypi djangorestframework-simplejwt]}
    - {name: mozilla-django-oidc, packages: [pypi mozilla-django-oidc]}
    - {name: Flask-Login, packages: [pypi flask-login]}
    - {name: Flask-Security, packages: [pypi flask-security*]}
    - {name: Flask-JWT-Extended, packages: [pypi flask-jwt-extended]}
    - {name: FastAPI Users, packages: [pypi fastapi-users]}
    - {name: Authlib, packages: [pypi authlib]}
    - {name: Devise, packages: [rubygems devise]}
    - {name: OmniAuth, packages: [rubygems omniauth]}
    - {name: Doorkeeper, packages: [rubygems doorkeeper]}
    - {name: Rodauth, packages: [rubygems rodauth*]}
    - {name: Passport, packages: [npm passport]}
    - {name: Auth.js, packages: [npm next-auth, npm @auth/core]}
    - {name: Better Auth, packages: [npm better-auth]}
    - {name: Clerk, packages: [npm @clerk/*]}
    - {name: express-session, packages: [npm express-session]}
    - {name: Laravel Sanctum, packages: [composer laravel/sanctum]}
    - {name: Laravel Passport, packages: [composer laravel/passport]}
    - {name: Laravel Socialite, packages: [composer laravel/socialite]}
    - {name: Symfony Security, packages: [composer symfony/security-bundle]}
    - name: Spring Security
      packages: ["maven org.springframework.security:*"]
      through: ["maven org.springframework.boot:spring-boot-starter-security",
        "maven org.springframework.boot:spring-boot-starter-oauth2*"]
    - {name: ASP.NET Core Identity, packages: [nuget microsoft.aspnetcore.identity*]}
    - {name: IdentityServer, packages: [nuget duende.identityserver]}
    - {name: gorilla/sessions, packages: [go github.com/gorilla/sessions]}
    - name: JSON Web Tokens
      through: [npm jsonwebtoken, npm @nestjs/jwt, pypi pyjwt, pypi python-jose, go github.com/golang-jwt/jwt,
        rubygems jwt, cargo jsonwebtoken, "maven io.jsonwebtoken:*", composer firebase/php-jwt,
        nuget microsoft.aspnetcore.authentication.jwtbearer]
    - name: OpenID Connect
      through: [go github.com/coreos/go-oidc, npm openid-client, nuget microsoft.aspnetcore.authentication.openidconnect]
    - name: WebAuthn
      through: [go github.com/go-webauthn/webauthn, npm @simplewebauthn/server, pypi fido2, pypi webauthn, rubygems webauthn]
    - {name: LDAP, through: [pypi python-ldap, pypi ldap3, go github.com/go-ldap/ldap, npm ldapjs, rubygems net-ldap]}
- category: test
  technologies:
    - {name: pytest, packages: [pypi pytest], files: [pytest.ini, conftest.py]}
    - {name: unittest}
    - {name: go test}
    - {name: Testify, packages: [go github.com/stretchr/testify]}
    - {name: Ginkgo, packages: [go github.com/onsi/ginkgo]}
    - {name: cargo test}
    - {name: Jest, packages: [npm jest]}
    - {name: Vitest, packages: [npm vitest]}
    - {name: Mocha, packages: [npm mocha]}
    - {name: Playwright, packages: [npm @playwright/test, pypi pytest-playwright]}
    - {name: Cypress, packages: [npm cypress], files: [cypress.config.js, cypress.config.ts]}
    - {name: Puppeteer, packages: [npm puppeteer]}
    - {name: JUnit, packages: ["maven org.junit*", "maven junit:junit"], through: ["maven org.springframework.boot:spring-boot-starter-test",
        "maven org.springframework.boot:spring-boot-starter-webmvc-test"]}
    - {name: Testcontainers, packages: ["maven org.testcontainers:*", npm testcontainers, go github.com/testcontainers/testcontainers-go]}
    - {name: xUnit, packages: [nuget xunit, nuget xunit.v3*]}
    - {name: NUnit, packages: [nuget nunit]}
    - {name: MSTest, packages: [nuget mstest*]}
    - {name: RSpec, packages: [rubygems rspec, rubygems rspec-core], through: [rubygems rspec-rails]}
    - {name: Minitest, packages: [rubygems minitest]}
    - {name: Capybara, packages: [rubygems capybara]}
    - {name: PHPUnit, packages: [composer phpunit/phpunit]}
    - {name: Pest, packages: [composer pestphp/pest]}
- category: ci
  technologies:
    - {name: GitHub Actions, files: [.github/workflows/*]}
    - {name: GitLab CI, files: [.gitlab-ci.yml]}
    - {name: CircleCI, files: [.circleci/config.yml]}
    - {name: Jenkins, files: [Jenkinsfile]}
    - {name: Azure Pipelines, files: [azure-pipelines.yml]}
    - {name: Travis CI, files: [.travis.yml]}
    - {name: Woodpecker CI, files: [.woodpecker.yml, .woodpecker.yaml, .woodpecker/*]}
    - {name: Drone, files: [.drone.yml]}
    - {name: Forgejo Actions, files: [.forgejo/workflows/*]}
    - {name: Bitbucket Pipelines, files: [bitbucket-pipelines.yml]}
    - {name: Buildkite, files: [.buildkite/*]}
- category: library
  technologies:
    - {name: Tokio, packages: [cargo tokio]}
    - {name: Pydantic, packages: [pypi pydantic]}
    - {name: GraphQL, packages: [npm graphql, pypi graphene, rubygems graphql]}
    - {name: gRPC, packages: [go google.golang.org/grpc, pypi grpcio, npm @grpc/grpc-js, nuget grpc.aspnetcore, cargo tonic, "maven io.grpc:*"]}
    - {name: tRPC, packages: [npm @trpc/server]}
    - {name: Socket.IO, packages: [npm socket.io]}
    - {name: TanStack Query, packages: [npm @tanstack/react-query]}
    - {name: Redux, packages: [npm redux, npm @reduxjs/toolkit]}
    - {name: Zustand, packages: [npm zustand]}
    - {name: MobX, packages: [npm mobx]}
    - {name: Zod, packages: [npm zod]}
    - {name: Tailwind CSS, packages: [npm tailwindcss]}
    - {name: Ant Design, packages: [npm antd]}
    - {name: Material UI, packages: [npm @mui/material]}
    - {name: MediatR, packages: [nuget mediatr]}
- category: build
  technologies:
    - {name: webpack, packages: [npm webpack]}
    - {name: Vite, packages: [npm vite]}
    - {name: esbuild, packages: [npm esbuild]}
    - {name: Turborepo, packages: [npm turbo]}
    - {name: Nx, packages: [npm nx]}
    - {name: Make, files: [Makefile]}
- category: lint
  technologies:
    - {name: ESLint, packages: [npm eslint]}
    - {name: Prettier, packages: [npm prettier]}
    - {name: Biome, packages: [npm @biomejs/biome]}
    - {name: Ruff, packages: [pypi ruff], files: [ruff.toml]}
    - {name: Black, packages: [pypi black]}
    - {name: mypy, packages: [pypi mypy], files: [mypy.ini]}
    - {name: golangci-lint, files: [.golangci.yml, .golangci.yaml]}
    - {name: RuboCop, packages: [rubygems rubocop]}
    - {name: Standard Ruby, packages: [rubygems standard]}
    - {name: PHPStan, packages: [composer phpstan/phpstan], through: [composer larastan/larastan]}
- category: deployment
  technologies:
    - {name: Docker}
    - {name: Docker Compose, files: [compose.yaml, compose.yml, docker-compose.yml, docker-compose.yaml]}
    - {name: Kubernetes}
    - {name: Helm, files: [Chart.yaml]}
    - {name: Terraform, files: [main.tf]}
    - {name: nginx, images: [nginx]}
