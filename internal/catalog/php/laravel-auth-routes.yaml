name: Laravel
ambient: true
packages: [laravel/ui, laravel/fortify, laravel/jetstream]
provides:
  - kind: route-name
    declares: [login, logout, register, "login.{}", "register.{}", "password.{}", "verification.{}", "two-factor.{}",
      "user-{}", profile.show, "teams.{}", "current-team.{}", "team-{}", "api-tokens.{}", terms.show, policy.show]
