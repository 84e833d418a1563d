name: Spring
imports: [org.springframework.security]
rows:
  - call: ["*.HttpSecurity.logout", "*.HttpSecurity.formLogin"]
    route:
      does: make
      router:
        guess: ["*"]
        methods:
          - {names: [logoutUrl, loginProcessingUrl], does: serve, path: {}}
