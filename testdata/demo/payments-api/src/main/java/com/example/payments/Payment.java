package com.example.payments;

record Payment(String id, long amount, String receiptUrl) {
    static Payment refundOf(String id) {
        return new Payment(id, 0, null);
    }
}
