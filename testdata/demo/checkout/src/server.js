const axios = require('axios');
const express = require('express');
const Redis = require('ioredis');

const app = express();
const baskets = new Redis('redis://cache.internal:6379');

app.post('/v1/orders', express.json(), async (req, res) => {
  const basket = JSON.parse(await baskets.get(req.body.basketId));
  const payment = await axios.post(`${process.env.PAYMENTS_API_URL}/v2/charge`, { amount: basket.total });
  res.status(201).json({ receipt: payment.data.receiptUrl });
});

app.listen(3000);
