//! Rooms from small models.
