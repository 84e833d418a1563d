# The nearest job to shadowscan's literal layer that ast-grep can do: SQL strings, env reads, URLs, string keys.
# A yardstick for speed: see main.go.
id: sql-python
language: python
severity: warning
message: SQL in a string
rule:
  kind: string
  regex: '(?is)\b(select\s.+\sfrom\s|insert\s+into\s|update\s+\S+\s+set\s|delete\s+from\s|(create|alter|drop)\s+(table|index|view)\s)'
---
id: env-python
language: python
severity: warning
message: Environment read
rule:
  any: [{pattern: 'os.getenv($$$)'}, {pattern: 'os.environ.get($$$)'}, {pattern: 'os.environ[$K]'}]
---
id: url-python
language: python
severity: warning
message: URL or API path in a string
rule:
  kind: string
  regex: 'https?://[A-Za-z0-9]|/api/v[0-9]+/'
---
id: key-python
language: python
severity: warning
message: String key
rule:
  any: [{kind: subscript, has: {field: subscript, kind: string}}, {kind: call, all: [{has: {field: function, kind: attribute, has: {field: attribute, regex: '^get$'}}}, {has: {field: arguments, has: {kind: string, nthChild: 1}}}]}]
---
id: sql-javascript
language: javascript
severity: warning
message: SQL in a string
rule:
  any: [{kind: string}, {kind: template_string}]
  regex: '(?is)\b(select\s.+\sfrom\s|insert\s+into\s|update\s+\S+\s+set\s|delete\s+from\s|(create|alter|drop)\s+(table|index|view)\s)'
---
id: env-javascript
language: javascript
severity: warning
message: Environment read
rule:
  any: [{pattern: 'process.env.$K'}, {pattern: 'process.env[$K]'}, {pattern: 'import.meta.env.$K'}]
---
id: url-javascript
language: javascript
severity: warning
message: URL or API path in a string
rule:
  any: [{kind: string}, {kind: template_string}]
  regex: 'https?://[A-Za-z0-9]|/api/v[0-9]+/'
---
id: key-javascript
language: javascript
severity: warning
message: String key
rule:
  kind: subscript_expression
  has: {field: index, kind: string}
---
id: sql-typescript
language: typescript
severity: warning
message: SQL in a string
rule:
  any: [{kind: string}, {kind: template_string}]
  regex: '(?is)\b(select\s.+\sfrom\s|insert\s+into\s|update\s+\S+\s+set\s|delete\s+from\s|(create|alter|drop)\s+(table|index|view)\s)'
---
id: env-typescript
language: typescript
severity: warning
message: Environment read
rule:
  any: [{pattern: 'process.env.$K'}, {pattern: 'process.env[$K]'}, {pattern: 'import.meta.env.$K'}]
---
id: url-typescript
language: typescript
severity: warning
message: URL or API path in a string
rule:
  any: [{kind: string}, {kind: template_string}]
  regex: 'https?://[A-Za-z0-9]|/api/v[0-9]+/'
---
id: key-typescript
language: typescript
severity: warning
message: String key
rule:
  kind: subscript_expression
  has: {field: index, kind: string}
---
id: sql-tsx
language: tsx
severity: warning
message: SQL in a string
rule:
  any: [{kind: string}, {kind: template_string}]
  regex: '(?is)\b(select\s.+\sfrom\s|insert\s+into\s|update\s+\S+\s+set\s|delete\s+from\s|(create|alter|drop)\s+(table|index|view)\s)'
---
id: env-tsx
language: tsx
severity: warning
message: Environment read
rule:
  any: [{pattern: 'process.env.$K'}, {pattern: 'process.env[$K]'}, {pattern: 'import.meta.env.$K'}]
---
id: url-tsx
language: tsx
severity: warning
message: URL or API path in a string
rule:
  any: [{kind: string}, {kind: template_string}]
  regex: 'https?://[A-Za-z0-9]|/api/v[0-9]+/'
---
id: key-tsx
language: tsx
severity: warning
message: String key
rule:
  kind: subscript_expression
  has: {field: index, kind: string}
---
id: sql-go
language: go
severity: warning
message: SQL in a string
rule:
  any: [{kind: interpreted_string_literal}, {kind: raw_string_literal}]
  regex: '(?is)\b(select\s.+\sfrom\s|insert\s+into\s|update\s+\S+\s+set\s|delete\s+from\s|(create|alter|drop)\s+(table|index|view)\s)'
---
id: env-go
language: go
severity: warning
message: Environment read
rule:
  kind: call_expression
  has: {field: function, regex: '^os\.(Getenv|LookupEnv)$'}
---
id: url-go
language: go
severity: warning
message: URL or API path in a string
rule:
  any: [{kind: interpreted_string_literal}, {kind: raw_string_literal}]
  regex: 'https?://[A-Za-z0-9]|/api/v[0-9]+/'
---
id: key-go
language: go
severity: warning
message: String key
rule:
  kind: index_expression
  has: {field: index, kind: interpreted_string_literal}
---
id: sql-ruby
language: ruby
severity: warning
message: SQL in a string
rule:
  any: [{kind: string}, {kind: heredoc_body}]
  regex: '(?is)\b(select\s.+\sfrom\s|insert\s+into\s|update\s+\S+\s+set\s|delete\s+from\s|(create|alter|drop)\s+(table|index|view)\s)'
---
id: env-ruby
language: ruby
severity: warning
message: Environment read
rule:
  any: [{pattern: 'ENV[$K]'}, {pattern: 'ENV.fetch($$$)'}]
---
id: url-ruby
language: ruby
severity: warning
message: URL or API path in a string
rule:
  any: [{kind: string}, {kind: heredoc_body}]
  regex: 'https?://[A-Za-z0-9]|/api/v[0-9]+/'
---
id: key-ruby
language: ruby
severity: warning
message: String key
rule:
  kind: element_reference
  has: {kind: string, nthChild: 2}
---
id: sql-php
language: php
severity: warning
message: SQL in a string
rule:
  any: [{kind: string}, {kind: encapsed_string}, {kind: heredoc}, {kind: nowdoc}]
  regex: '(?is)\b(select\s.+\sfrom\s|insert\s+into\s|update\s+\S+\s+set\s|delete\s+from\s|(create|alter|drop)\s+(table|index|view)\s)'
---
id: env-php
language: php
severity: warning
message: Environment read
rule:
  any: [{kind: function_call_expression, has: {field: function, regex: '^(env|getenv)$'}}, {kind: subscript_expression, regex: '^\$_ENV\['}]
---
id: url-php
language: php
severity: warning
message: URL or API path in a string
rule:
  any: [{kind: string}, {kind: encapsed_string}, {kind: heredoc}, {kind: nowdoc}]
  regex: 'https?://[A-Za-z0-9]|/api/v[0-9]+/'
---
id: key-php
language: php
severity: warning
message: String key
rule:
  kind: subscript_expression
  has: {any: [{kind: string}, {kind: encapsed_string}], nthChild: 2}
---
id: sql-java
language: java
severity: warning
message: SQL in a string
rule:
  kind: string_literal
  regex: '(?is)\b(select\s.+\sfrom\s|insert\s+into\s|update\s+\S+\s+set\s|delete\s+from\s|(create|alter|drop)\s+(table|index|view)\s)'
---
id: env-java
language: java
severity: warning
message: Environment read
rule:
  any: [{pattern: 'System.getenv($K)'}]
---
id: url-java
language: java
severity: warning
message: URL or API path in a string
rule:
  kind: string_literal
  regex: 'https?://[A-Za-z0-9]|/api/v[0-9]+/'
---
id: key-java
language: java
severity: warning
message: String key
rule:
  kind: method_invocation
  all: [{has: {field: name, regex: '^(get|getString|path)$'}}, {has: {field: arguments, has: {kind: string_literal, nthChild: 1}}}]
---
id: sql-csharp
language: csharp
severity: warning
message: SQL in a string
rule:
  any: [{kind: string_literal}, {kind: verbatim_string_literal}, {kind: raw_string_literal}, {kind: interpolated_string_expression}]
  regex: '(?is)\b(select\s.+\sfrom\s|insert\s+into\s|update\s+\S+\s+set\s|delete\s+from\s|(create|alter|drop)\s+(table|index|view)\s)'
---
id: env-csharp
language: csharp
severity: warning
message: Environment read
rule:
  kind: invocation_expression
  has: {field: function, regex: '\bEnvironment\.GetEnvironmentVariable$'}
---
id: url-csharp
language: csharp
severity: warning
message: URL or API path in a string
rule:
  any: [{kind: string_literal}, {kind: verbatim_string_literal}, {kind: raw_string_literal}, {kind: interpolated_string_expression}]
  regex: 'https?://[A-Za-z0-9]|/api/v[0-9]+/'
---
id: key-csharp
language: csharp
severity: warning
message: String key
rule:
  kind: element_access_expression
  has: {kind: bracketed_argument_list, has: {kind: argument, has: {kind: string_literal}}}
---
id: sql-rust
language: rust
severity: warning
message: SQL in a string
rule:
  any: [{kind: string_literal}, {kind: raw_string_literal}]
  regex: '(?is)\b(select\s.+\sfrom\s|insert\s+into\s|update\s+\S+\s+set\s|delete\s+from\s|(create|alter|drop)\s+(table|index|view)\s)'
---
id: env-rust
language: rust
severity: warning
message: Environment read
rule:
  kind: call_expression
  has: {field: function, regex: '\benv::var(_os)?$'}
---
id: url-rust
language: rust
severity: warning
message: URL or API path in a string
rule:
  any: [{kind: string_literal}, {kind: raw_string_literal}]
  regex: 'https?://[A-Za-z0-9]|/api/v[0-9]+/'
---
id: key-rust
language: rust
severity: warning
message: String key
rule:
  kind: index_expression
  has: {kind: string_literal, nthChild: 2}
