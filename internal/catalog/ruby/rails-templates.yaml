name: Rails
covers: [templates, messages]
templates: {folders: [views]}
provides:
  - kind: template
    declares: ["devise/{}", "doorkeeper/{}", "kaminari/{}", "active_storage/{}", "action_text/{}", "layouts/action_text/{}",
      "turbo/{}", "layouts/turbo_rails/{}"]
  - kind: message
    declares: ["date.formats.default", "date.formats.short", "date.formats.long", "time.formats.default",
      "time.formats.short", "time.formats.long"]
    uses: ["activerecord.{}", "activemodel.{}", "attributes.{}", "errors.messages.{}", "errors.attributes.{}",
      errors.format, "errors.template.{}", "date.{}", "time.{}", "datetime.{}", "number.{}", "support.array.{}",
      "helpers.{}", "i18n.{}", "{}mailer.{}.subject", "views.pagination.{}", "enumerize.{}", "flash.actions.{}"]
