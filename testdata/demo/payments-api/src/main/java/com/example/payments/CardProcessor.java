package com.example.payments;

import org.springframework.stereotype.Component;
import org.springframework.web.client.RestTemplate;

@Component
class CardProcessor {
    private final RestTemplate restTemplate = new RestTemplate();

    Payment capture(Payment payment) {
        return restTemplate.postForObject("https://api.stripe.com/v1/payment_intents", payment, Payment.class);
    }
}
