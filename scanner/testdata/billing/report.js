export const discounts = (db) => db.query("SELECT coupon FROM orders");
