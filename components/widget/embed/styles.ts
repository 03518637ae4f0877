export const PHONE = '(max-width: 560px), (max-height: 480px)';

export const STYLES = [
  ':host{all:initial!important;position:fixed!important;z-index:2147483000!important}',
  'button{all:unset;position:fixed;right:20px;bottom:max(20px,env(safe-area-inset-bottom));width:56px;height:56px;display:grid;place-items:center;border-radius:50%;cursor:pointer;background:var(--color);color:var(--text);box-shadow:0 0 0 1px #0000001a,0 6px 20px #00000038;transition:scale .12s}',
  'button:hover{scale:1.05}',
  'button:focus-visible{outline:2px solid #000;outline-offset:2px;box-shadow:0 0 0 6px #fff}',
  "button.unread::after{content:'';position:absolute;top:0;right:0;width:12px;height:12px;border:2px solid #fff;border-radius:50%;background:#d92d20}",
  'svg{width:26px;height:26px;fill:none;stroke:currentColor;stroke-width:2;stroke-linecap:round;stroke-linejoin:round}',
  'dialog{position:fixed;inset:auto 20px 88px auto;width:min(420px,100vw - 40px);height:min(720px,100dvh - 108px);max-width:none;max-height:none;margin:0;padding:0;border:0;outline:0;border-radius:16px;overflow:hidden;background:#fff;box-shadow:0 0 0 1px #80808033,0 16px 48px #00000038;animation:rise .16s ease-out}',
  'dialog.dark{background:#111114}',
  'dialog:modal{inset:var(--top,0) 0 auto;width:100%;height:var(--height,100%);border-radius:0;animation:none}',
  'dialog::backdrop{background:#fff}dialog.dark::backdrop{background:#111114}',
  "[aria-busy=true]::before{content:'';position:absolute;inset:0 0 auto;height:56px;background:var(--color);animation:wait 1s alternate infinite}",
  '@keyframes wait{to{opacity:.6}}',
  'iframe{display:block;width:100%;height:100%;border:0}',
  '@keyframes rise{from{opacity:0;translate:0 8px}}',
  '@media (prefers-reduced-motion:reduce){*,::before{animation:none!important;transition:none!important}}',
  '@media (forced-colors:active){button{border:1px solid}}',
  '@media print{:host{display:none!important}}',
].join('');
