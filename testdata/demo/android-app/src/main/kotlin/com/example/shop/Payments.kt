package com.example.shop

import retrofit2.Retrofit
import retrofit2.http.Body
import retrofit2.http.POST

interface Payments {
    @POST("v2/charge")
    suspend fun charge(@Body payment: Payment): Payment
}

val payments: Payments = Retrofit.Builder()
    .baseUrl("https://payments-api.internal/")
    .build()
    .create(Payments::class.java)

suspend fun buyNow(price: Long) = payments.charge(Payment(price))
