name: Liquibase
covers: [migrations]
