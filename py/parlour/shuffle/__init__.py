"""Is a shuffle fair? A source gives a stream of orders, which is tallied and then judged."""
