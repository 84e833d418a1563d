name: Rails
ambient: true
rows:
  - {call: [Rails.application.credentials, Rails.application.secrets, Rails.application.config_for], returns: config}
