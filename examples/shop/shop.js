// Clears the chat from this page, and what it remembers from this browser.
document.querySelector('#sign-out')?.addEventListener('submit', () => window.Patchbay?.signOut());
