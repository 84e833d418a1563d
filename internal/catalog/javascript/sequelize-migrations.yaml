name: Sequelize
covers: [migrations]
