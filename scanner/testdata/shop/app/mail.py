from app.orders import revenue


def send_daily_summary(mailer, cursor):
    mailer.send(revenue(cursor))
