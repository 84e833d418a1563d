name: Laravel
provides:
  - kind: route-name
    packages: [laravel/ui, laravel/fortify, laravel/jetstream]
    declares: [login, logout, register, "login.{}", "register.{}", "password.{}", "verification.{}", "two-factor.{}",
      "user-{}", profile.show, "teams.{}", "current-team.{}", "team-{}", "api-tokens.{}", terms.show, policy.show,
      "current-user{}", "other-browser-sessions.{}"]
