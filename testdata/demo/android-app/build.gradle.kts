plugins {
    id("com.android.application")
    kotlin("android")
}

dependencies {
    implementation("com.squareup.retrofit2:retrofit:2.11.0")
}
