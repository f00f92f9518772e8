package com.example.payments;

import org.springframework.web.bind.annotation.*;

@RestController
@RequestMapping("/v2")
class ChargeController {
    private final CardProcessor cards;
    private final LedgerClient ledger;

    ChargeController(CardProcessor cards, LedgerClient ledger) {
        this.cards = cards;
        this.ledger = ledger;
    }

    @PostMapping("/charge")
    Payment charge(@RequestBody Payment payment) {
        return ledger.book(cards.capture(payment));
    }

    @PostMapping("/refunds/{paymentId}")
    Payment refund(@PathVariable String paymentId) {
        return ledger.book(Payment.refundOf(paymentId));
    }
}
