name: FormatJS
imports: [react-intl, "@formatjs/intl"]
rows:
  - {call: [FormattedMessage, FormattedHTMLMessage], names: {kind: message, position: -1, keyword: [id]}}
  - {call: ["*.formatMessage", defineMessage], names: {kind: message, entry: [id]}}
  - {call: [intl.formatMessage], guess: true, names: {kind: message, entry: [id]}}
