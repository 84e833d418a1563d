name: Python standard library
imports: [http.client, smtplib, ftplib, imaplib]
rows:
  - {call: [HTTPConnection, HTTPSConnection, SMTP, SMTP_SSL, FTP, FTP_TLS, IMAP4, IMAP4_SSL], names: {kind: request, host: true, keyword: [host]}}
