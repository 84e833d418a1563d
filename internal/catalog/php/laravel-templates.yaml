name: Laravel
imports: [Illuminate]
ambient: true
packages: [laravel/framework, laravel/lumen-framework, illuminate/view, illuminate/support, illuminate/contracts]
templates: {folders: [views], dotted: true}
rows:
  - call: [view, view.make, view.first, response.view, "*.View.make", "*.View.first", "*.View.Factory.make",
      "*.Mailable.view", "*.Mailable.markdown", "*.Mailable.text", "*.MailMessage.*.view", "*.MailMessage.*.markdown",
      "*.Mailable.*.view", "*.Mailable.*.markdown", view.layout, view.extends]
    names: {kind: template, keyword: [view]}
  - {call: [view.exists, "*.View.exists"], names: {kind: template, optional: true}}
  - {call: ["*.Route.view"], names: {kind: template, position: 1, keyword: [view]}}
  - {call: ["*.Mailables.Content"], names: {kind: template, keyword: [view, markdown, html, text]}}
  - {call: [trans_choice, "*.Lang.get", "*.Lang.choice", "*.Translator.get"], names: {kind: message, keyword: [key]}}
  - {call: ["*.Lang.has"], names: {kind: message, optional: true}}
provides:
  - kind: template
    declares: ["mail::{}", "notifications::{}", "pagination::{}", "errors::{}"]
    uses: ["errors.{}", "vendor.{}", "livewire.{}"]
  - {kind: template, packages: [laravel/ui], uses: ["auth.{}"]}
  - kind: message
    uses: ["validation.{}", auth.failed, auth.password, auth.throttle, pagination.next, pagination.previous, "passwords.{}"]
